from playwright.sync_api import expect


def test_a_decision_holds_for_what_was_seen_though_the_page_was_patched_since(signed_in, served, visit):
    tab = signed_in("qa", f"/sessions/{visit}")
    note, history = tab.locator("#review textarea").first, tab.locator(".history li")
    accept = tab.get_by_role("button", name="Accept")
    note.fill("Looks good")
    served.api.post(f"sessions/{visit}/review", json={"action": "send_back", "note": "Again"}).raise_for_status()
    # A live part that is gone makes the whole page be patched, as when a run ends.
    tab.locator("main").evaluate("(main) => main.insertAdjacentHTML('beforeend', '<p id=ended data-live>')")
    expect(history).to_have_count(1)
    expect(note).to_be_focused()

    with tab.expect_response("**/review") as refused:
        accept.click()
    assert refused.value.status == 409
    expect(tab.get_by_role("alert")).to_contain_text(refused.value.json()["detail"])
    expect(note).to_have_value("Looks good")
    assert ["409" in error for error in tab.errors] == [True]
    tab.errors.clear()

    with tab.expect_response(f"**/sessions/{visit}/ready"):
        tab.get_by_role("button", name="Show the latest").click()
    accept.click()
    expect(history.first).to_contain_text("qa person accepted the session")
    expect(history.first).to_contain_text("Looks good")
    expect(note).to_have_value("")
