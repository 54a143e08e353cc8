import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support.site import irc

from doggerel.app.cli import COMMANDS, main
from doggerel.core.plugins import built_in_kinds


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_demo_shows_every_built_in_kind_and_writes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pieces = [json.loads(line) for line in run("demo", "--json", "--seed", "1").stdout.splitlines()]
    assert [piece["kind"] for piece in pieces] == built_in_kinds()
    assert len(pieces) == 8 and all(len(piece["text"].split()) > 3 for piece in pieces)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    assert run(command, "--help").stdout.startswith(f"Usage: main {command}")


@pytest.mark.parametrize(
    ("arguments", "absent"),
    [
        (["--help"], ["numpy", "pydantic", "sqlalchemy"]),
        (
            ["generate", "haiku"],
            ["nltk", "sklearn", "sqlalchemy", "ruamel.yaml", "irc", "mastodon", "tweepy"],
        ),
        (["generate", "episode"], ["scipy", "sklearn"]),
    ],
)
def test_a_command_imports_only_what_it_uses(arguments, absent, tmp_path):
    program = (
        "import sys; from doggerel.app.cli import main; main(standalone_mode=False); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, *arguments], text=True, cwd=tmp_path)
    assert "click" in printed.split() and set(printed.split()).isdisjoint(absent)


@pytest.mark.parametrize(("argument", "status"), [("--help", 0), ("nonsense", 2)])
def test_the_script_keeps_its_status_and_what_others_do_at_exit(argument, status):
    program = (
        "import atexit; from doggerel.app import cli; main = cli.main;"
        "cli.main = lambda: (atexit.register(print, 'tidied'), main()); cli.script()"
    )
    done = subprocess.run([sys.executable, "-c", program, argument], capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()[-1]) == (status, "tidied")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate", "hiaku"], "haiku"),
        (["generate", "haiku", "--from", "missing.log"], "missing.log"),
        (["generate", "haiku", "--author", "nobody"], "no lines by 'nobody'"),
        (["generate", "episode", "--author", "moss"], "--author"),
        (["generate", "haiku", "--set", "from=tanka"], "form"),
        (["run"], "doggerel init"),
    ],
)
def test_a_mistake_is_one_message_on_stderr(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr


def test_the_same_seed_gives_the_same_text_from_a_cold_and_a_warm_cache(site):
    site.configure(bot={"kind": "haiku", "corpus": [], "learn": False})
    cold, warm, other = (site.json("generate", "bot", "-n", "5", "--seed", seed) for seed in "112")
    assert cold == warm != other and len({piece["text"] for piece in cold}) == 5


def test_check_shows_each_bot_and_stores_nothing(site):
    site.configure(bot={"schedule": "daily at 09:00"})
    site.log("<moss> kettle")
    shown = site.run("check").stdout
    assert all(part in shown for part in ("1 passages", "logs of #a on one", "  kettle\n", "09:00 UTC"))
    assert not list(site.folder.glob("doggerel.db*"))


@pytest.mark.parametrize(
    ("corpus", "message"), [({"channel": None}, "not clear where"), ({"channel": "#z"}, "no bot is in")]
)
def test_check_asks_where_logs_were_written(site, corpus, message):
    site.log("<moss> kettle")
    site.configure(corpus=corpus)
    assert message in site.run("check", status=1).stderr
    site.configure(corpus=corpus | {"public": True})
    site.run("check")


def test_logs_belong_to_the_bots_only_channel(site):
    site.configure(corpus={"channel": None}, accounts={"one": irc("#only")})
    site.log("<moss> kettle")
    assert "logs of #only on one" in site.run("check").stdout


def test_a_clients_folder_of_channels_is_kept_apart(site):
    site.configure(
        corpus={"channel": None, "files": ["znc"]}, accounts={"one": irc("#a", "#b", host="irc.libera.chat")}
    )
    for channel, word in (("#a", "kettle"), ("#b", "teapot")):
        folder = site.folder / "znc/moddata/log/libera" / channel
        folder.mkdir(parents=True)
        (folder / "2026-03-01.log").write_text(f"[10:00:00] <moss> {word}\n")
    site.chat().expect("#a <fern> bot: moss\n<bot> kettle\n#b <fern> bot: moss\n<bot> teapot")


def test_a_corpus_filter_and_a_bots_filter_apply_the_classifier(site):
    rows = [
        f"{text} {n},{label}"
        for n in range(30)
        for text, label in (("sour grim", "bad"), ("sweet kind", "good"))
    ]
    (site.folder / "labels.csv").write_text("\n".join(["text,label", *rows]))
    assert (
        run(
            "classifier", "train", str(site.folder / "labels.csv"), "--out", str(site.folder / "m.npz")
        ).exit_code
        == 0
    )
    site.log("<moss> sour grim", "<fern> sweet kind")
    unwanted = {"filter": {"model": "m.npz", "unwanted": "bad"}}
    assert site.run("generate", "bot").stdout == "grim kind sour sweet\n"
    site.configure(corpus=unwanted)
    assert site.run("generate", "bot").stdout == "kind sweet\n"
    site.configure(bot=unwanted)
    assert site.run("generate", "bot", "--author", "fern").stdout == "kind sweet\n"
    assert "could be used" in site.run("generate", "bot", "--author", "moss", status=1).stderr


def test_check_fails_a_schedule_that_could_never_post_to_an_account(site):
    site.log("<moss> kettle")
    site.configure(bot={"learn": False, "schedule": "every 1h"})
    assert (
        "can't post to one #b: nothing in the corpus may be used here" in site.run("check", status=1).stderr
    )


def test_lines_past_their_retention_are_counted(site):
    site.log("<moss> kettle", name="2005-01-01.log")
    site.configure(retention="90d")
    assert site.json("import")[0]["skipped"] == {"older than `retention`": 1}
