"""From the command to the first roll. With $CLUEDOSE_COMMAND this tests an installed wheel."""

import re
from urllib.error import HTTPError

import psutil
import pytest
from playwright.sync_api import expect

from cluedose.words import say
from tests.browser.harness import Lab, fetch


@pytest.mark.parametrize("lang", ["en", "sv"])
def test_a_newcomer_gets_from_the_command_to_the_first_roll(browser, tmp_path, lang):
    theirs = tmp_path / "jupyter"
    theirs.mkdir()
    (theirs / "jupyter_server_config.py").write_text("c.ServerApp.base_url = '/elsewhere/'")
    env = {"JUPYTER_CONFIG_DIR": str(theirs), "JUPYTER_DATA_DIR": str(theirs)}
    with Lab(browser, "--lang", lang, env=env) as lab:
        page = lab.visit(lab.address)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        for next_press in (
            page.locator(".jp-MarkdownOutput a[href*='play.ipynb']").first,
            page.get_by_role("button", name=say(lang, "lobby.start")),
            page.get_by_role("button", name=say(lang, "play.do.roll")),
        ):
            next_press.wait_for()
            for who in page.locator(".cd-seat-row:visible select").all()[::2]:
                who.select_option(index=0)  # all are people, since a bot might begin
            expect(next_press).to_be_in_viewport(ratio=1)
            expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
            next_press.click()
        rolled = re.escape(say(lang, "play.prompt.move", roll=6)).replace("6", r"\d")
        expect(page.locator(".cd-prompt[role=status]")).to_have_text(re.compile(rolled))
        expect(page.locator(".cluedose")).to_be_in_viewport(ratio=1)
        expect(page.locator("#filebrowser")).to_be_hidden()

        assert [url for url in asked if url.startswith("http") and lab.origin not in url] == []
        assert [url for url in asked if "/lab/api/news" in url or "/lab/api/update" in url] == []
        assert [path.name for path in theirs.iterdir()] == ["jupyter_server_config.py"]
        assert lab.stop() == []
        assert lab.log.strip().endswith(
            say(lang, "command.lab.running", address="", folder="")[-9:]
        )


def test_jupyterlab_keeps_its_token_and_listens_on_loopback(lab):
    sockets = psutil.Process(lab.process.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
    for path in ("api/contents", "cluedose/packaged"):
        with pytest.raises(HTTPError, match="403"):
            fetch(f"{lab.origin}/{path}")
