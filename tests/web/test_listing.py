import re

import pytest

from capture_server.service.app import create_app
from capture_server.service.catalog.models import Session
from tests.web.visits import crowd


@pytest.fixture
def listed(deployment):
    crowd(deployment.service, 120)
    client = create_app(deployment.service).test_client()

    def numbers(**query):
        page = client.get("/", query_string=query, headers={"Authorization": f"Bearer {deployment.tokens['crew']}"})
        assert page.status_code == 200
        return [int(number) for number in re.findall(r'href="/sessions/s(\d+)"', page.text)]

    return numbers


def test_pages_hold_every_session_once_newest_first(listed):
    assert [number for page in (1, 2, 3, 4) for number in listed(page=page)] == list(range(120))


def test_search_and_filters_combine(listed):
    assert listed(q="room 119") == [119]
    assert listed(q="KÜCHE", verdict="fail") == [n for n in range(120) if n % 6 == 2 and n % 5 != 4]
    assert listed(state="failed") == list(range(4, 120, 5))
    assert listed(review="accepted", verdict="pass") == [0, 30, 60, 90]
    assert listed(q="%") == listed(q="R_om") == listed(q="' OR 1=1") == []


def test_new_files_show_as_not_submitted_and_reopened(listed, deployment):
    with deployment.service.catalog.write() as db:
        db.get(Session, "s20").mark_changed()
    assert listed(state="open") == listed(review="reopened") == [20]
    assert 20 not in listed(review="accepted")
