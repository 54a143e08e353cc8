"""Turns a PRIVMSG into a Message: who said it, where, and whether to us."""

import re
from datetime import datetime

from doggerel.adapters.irc.account import IrcAccount
from doggerel.adapters.irc.roster import Roster
from doggerel.adapters.irc.wire import Line, plain
from doggerel.core import phrases
from doggerel.core.events import Message, Sender
from doggerel.core.people import joined

BOT_TAGS = ("bot", "draft/bot", "inspircd.org/bot", "inspircd.org/service")

_NAME = r"[\w\[\]\\`^{|}-]+"
_ADDRESS = re.compile(rf"@({_NAME})(?:\s*[:,]|[.!?]*(?=\s|$))|({_NAME})\s*[:,]")
_ACTION = re.compile(r"\x01ACTION ([^\x01]*)\x01?")
_RELAYED = re.compile(r"(?:\[[\w.-]{1,30}\] )?<[~&@%+]?([^<>]{1,64})> (.*)")
# Bridges put these into names, so as to ping nobody.
_INVISIBLE = re.compile(r"[\u200b-\u200d\u2060\ufeff]")


def _mask_pattern(mask: str) -> re.Pattern[str]:
    """IRC's wildcards. `fnmatch` would take the brackets in a nick for a set."""
    whole = mask if "!" in mask or "@" in mask else f"{mask}!*"
    return re.compile(re.escape(whole).replace(r"\*", ".*").replace(r"\?", "."))


class Hearing:
    def __init__(self, account: IrcAccount, roster: Roster, trusts_account_tag: bool) -> None:
        self._roster = roster
        self._trusts_account_tag = trusts_account_tag
        self._bridges = [_mask_pattern(roster.fold(mask)) for mask in account.bridges]
        self._own_nicks = {roster.fold(nick) for nick in (account.nick, *account.spare_nicks)}

    def message(self, line: Line, time: datetime, replayed: bool) -> Message | None:
        """None for what is no person's speech, or none of our business."""
        if len(line.params) != 2 or not line.source.userhost:
            return None
        target, text = line.params
        if action := _ACTION.fullmatch(text):
            text = f"/me {action[1]}"
        elif text.startswith("\x01"):
            return None

        channel = self._roster.channel(target)
        direct = self._roster.is_me(target)
        if not (channel or direct or self._is_part_of_channel(target)):
            return None
        sender, text = self._speaker(line, channel, plain(text))
        if self._is_own(line.source.nick, replayed) or self._is_own(sender.nick, replayed):
            return None
        request = self._request(text)
        if not text or (request is None and not (channel or direct)):
            return None
        return Message(
            sender,
            text if request is None else request,
            time,
            id=line.tags.get("msgid", ""),
            channel=channel,
            addressed=direct or request is not None,
            private=not channel,
            replayed=replayed,
        )

    def _is_own(self, nick: str, replayed: bool) -> bool:
        return self._roster.is_me(nick) or (replayed and self._roster.fold(nick) in self._own_nicks)

    def _is_part_of_channel(self, target: str) -> bool:
        """Such as `@#cs`, which only the operators of #cs can read."""
        return bool(self._roster.channel(target[1:]) or self._roster.channel(target[2:]))

    def _request(self, text: str) -> str | None:
        """What follows our nick, if the text starts by addressing us."""
        address = _ADDRESS.match(text)
        if address and self._roster.is_me(address[1] or address[2]):
            return text[address.end() :].strip()
        # Without the colon it is most often talk about the bot, but no opt-out may be missed for that.
        first, _, rest = text.partition(" ")
        if self._roster.is_me(first) and phrases.is_command(rest):
            return rest.strip()
        return None

    def _speaker(self, line: Line, channel: str, text: str) -> tuple[Sender, str]:
        nick, mask = line.source.nick, str(line.source)
        is_bridge = any(bridge.fullmatch(self._roster.fold(mask)) for bridge in self._bridges)
        relayed = _RELAYED.fullmatch(text) if is_bridge and channel else None
        if relayed and (name := joined(_INVISIBLE.sub("", relayed[1]))):
            return Sender(name, mask=mask, relayed=True), relayed[2].strip()
        account = line.tags.get("account", "") if self._trusts_account_tag else ""
        sender = Sender(
            nick,
            account="" if account == "*" else account,
            mask=mask,
            is_bot=is_bridge or any(tag in line.tags for tag in BOT_TAGS),
            is_moderator=self._roster.is_moderator(channel, nick),
        )
        return sender, text
