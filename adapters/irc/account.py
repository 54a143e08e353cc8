"""What an operator sets for an IRC account."""

import re
from datetime import timedelta
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, field_validator

from doggerel.core.adapter import Account, Adapter, Inbox
from doggerel.core.settings import ConfigPath, Duration, Settings, Strings
lazy from doggerel.adapters.irc.adapter import IrcAdapter
lazy from doggerel.adapters.irc.wire import plain

_NICK = re.compile(r"(?![\d-])[\w\[\]\\`^{|}-]{1,50}")
_CHANNEL = re.compile(r"[#&+!][^\s,\x00-\x1f\x7f-\x9f]{0,99}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def _sendable(secret: SecretStr) -> SecretStr:
    text = secret.get_secret_value()
    if not text:
        raise ValueError("it is empty")
    if _CONTROL.search(text):
        raise ValueError("it holds a line break or another control character")
    if len(text.encode()) > 400:
        raise ValueError("it is longer than the 400 bytes that IRC can carry")
    return secret


Password = Annotated[SecretStr, AfterValidator(_sendable)]


class Sasl(Settings):
    """A services account. If the login fails, the bot disconnects."""

    user: str = Field(min_length=1)
    """The account's name."""
    password: Password
    """The account's password."""


class Channel(Settings):
    name: str
    """The channel's name, in quotes: `"#cs"`."""
    key: Password | None = None
    """The channel's key, if it has one."""

    @field_validator("name")
    @classmethod
    def _is_channel(cls, name: str) -> str:
        if not _CHANNEL.fullmatch(name):
            raise ValueError('a channel\'s name starts with # and has no space or comma, as in ["#a", "#b"]')
        return name

    @field_validator("key")
    @classmethod
    def _is_key(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not re.fullmatch(r"[^\s,:][^\s,]{0,63}", key.get_secret_value()):
            raise ValueError("a channel's key is one word of up to 64 characters, with no comma")
        return key


def _spelt_out(channel: Any) -> Any:
    if channel is None:
        raise ValueError('YAML reads an unquoted #channel as a comment; write it in quotes: "#channel"')
    if not isinstance(channel, str):
        return channel
    name, _, key = channel.strip().partition(" ")
    if key.lstrip().startswith("#"):
        raise ValueError('write several channels as a list: ["#a", "#b"]')
    return {"name": name, "key": key.strip() or None}


def _listed(channels: Any) -> Any:
    return channels if isinstance(channels, list | tuple) else [channels]


_Entry = Annotated[Channel, BeforeValidator(_spelt_out, json_schema_input_type=str | Channel)]
Channels = Annotated[
    tuple[_Entry, ...], BeforeValidator(_listed, json_schema_input_type=str | list[str | Channel])
]


class IrcAccount(Account):
    """One nick on one IRC network."""

    is_chat: ClassVar[bool] = True
    patience: ClassVar[timedelta] = timedelta(hours=1)
    reply_patience: ClassVar[timedelta] = timedelta(minutes=2)

    host: str
    """The server's name, such as `irc.libera.chat`."""
    port: int | None = Field(default=None, ge=1, le=65535)
    """6697 unless set, or 6667 with `tls: false`."""
    tls: bool = True
    """Encrypt, and verify the server's certificate. With `false`, passwords travel in the clear."""
    ca_file: ConfigPath | None = None
    """Certificates to trust instead of the system's, for a private network."""
    nick: str
    """The bot's nick. While it is taken, the bot uses one like it."""
    username: str = Field(default="doggerel", pattern=r"^[^\s@!:\x00-\x1f][^\s@!\x00-\x1f]{0,99}$")
    """The user name in the bot's host mask."""
    realname: str | None = None
    """Shown by WHOIS; unless set, it says that this is a bot, and names the `operator`."""
    password: Password | None = None
    """The server's password. For a NickServ account, use `sasl`."""
    sasl: Sasl | None = None
    """The services account to log in to."""
    channels: Channels = ()
    """The channels to join: `"#cs"`, or `{name: "#cs", key: "${KEY}"}` for one with a key."""
    bridges: Strings = ()
    """Nicks or host masks, with `*` and `?`, that relay other people's lines as `<name> text`."""
    burst: int = Field(default=5, ge=1)
    """How many lines may go out at once."""
    pace: Duration = timedelta(seconds=2)
    """The time between lines once the burst is spent."""
    timeout: Duration = timedelta(seconds=90)
    """How long the server may be silent before the bot reconnects. It pings the server half-way."""
    max_age: Duration = timedelta(minutes=2)
    """Older requests are counted and get no answer."""

    @field_validator("host")
    @classmethod
    def _is_host(cls, host: str) -> str:
        if not host or re.search(r"[\s/@]", host) or host.count(":") == 1:
            raise ValueError("write the server's name alone, as in irc.libera.chat; the port goes in `port`")
        return host

    @field_validator("nick")
    @classmethod
    def _is_nick(cls, nick: str) -> str:
        if not _NICK.fullmatch(nick):
            raise ValueError(
                "a nick is made of letters, digits and _-[]\\`^{|}, and starts with no digit or -"
            )
        return nick

    @field_validator("channels")
    @classmethod
    def _each_once(cls, channels: tuple[Channel, ...]) -> tuple[Channel, ...]:
        seen = set()
        for channel in channels:
            if channel.name.lower() in seen:
                raise ValueError(f"{channel.name} is listed twice")
            seen.add(channel.name.lower())
        return channels

    @field_validator("timeout")
    @classmethod
    def _is_long_enough(cls, timeout: timedelta) -> timedelta:
        if not timedelta(seconds=1) <= timeout <= timedelta(hours=1):
            raise ValueError("it must be between 1s and 1h")
        return timeout

    def open(self, inbox: Inbox) -> Adapter:
        return IrcAdapter(self, inbox)

    @property
    def address(self) -> tuple[str, int]:
        return self.host, self.port or (6697 if self.tls else 6667)

    @property
    def server(self) -> str:
        # One network listens on many ports, but on this machine each port is a server of its own.
        host, port = self.address
        return f"{host.lower()}:{port}" if host.lower() in ("localhost", "127.0.0.1", "::1") else host.lower()

    @property
    def identity(self) -> str:
        return f"irc:{self.nick.lower()}@{self.server}"

    @property
    def channel_names(self) -> tuple[str, ...]:
        return tuple(channel.name.lower() for channel in self.channels)

    @property
    def own_nicks(self) -> tuple[str, ...]:
        return self.nick, f"{self.nick}_"

    @property
    def spare_nicks(self) -> tuple[str, ...]:
        """What to try when the nick is refused. All but the first fit the nine letters of any server."""
        spares = [f"{self.nick}_", *(self.nick[:8] + mark for mark in "_12345")]
        return tuple(spare for spare in dict.fromkeys(spares) if spare != self.nick)

    def quotable(self, text: str) -> str:
        """A server's words made fit for a log, without any secret that it echoed."""
        secrets = [self.password, self.sasl and self.sasl.password, *(each.key for each in self.channels)]
        for secret in sorted((each.get_secret_value() for each in secrets if each), key=len, reverse=True):
            text = text.replace(secret, "***")
        return plain(text)
