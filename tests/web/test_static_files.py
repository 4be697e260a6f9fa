import re


def test_a_page_has_no_inline_code_and_its_files_are_kept_for_good(in_process):
    site = in_process.visitor()
    page = site.get("/signin")
    assert "<style" not in page.text and not re.search(r"<script[^>]*>\s*[^<\s]", page.text)
    assert re.search(r"script-src 'nonce-[\w-]+'; style-src 'self';", page.headers["Content-Security-Policy"])
    addresses = re.findall(r'"(/static/[^"]+)"', page.text)
    assert {address.rpartition(".")[2] for address in addresses} == {"css", "js"}
    for address in addresses:
        packed, plain = site.get(address), site.get(address, headers={"Accept-Encoding": "identity"})
        assert (packed.headers["Content-Encoding"], packed.content) == ("gzip", plain.content)
        assert "immutable" in plain.headers["Cache-Control"]


def test_another_versions_files_are_not_kept_and_templates_are_not_served(in_process):
    site = in_process.visitor()
    assert site.get("/static/older/site.js").headers["Cache-Control"] == "no-store"
    assert "three" in site.get("/static/older/vendor/LICENSES.txt").text
    for name in "layout.html", "mail.txt", "..%2Fsite.py":
        assert site.get(f"/static/older/{name}").status_code == 404
