"""JSON and JSON Lines."""

import json
import re
from collections.abc import Callable
from typing import Any

from doggerel.adapters.post_text import sound_text
from doggerel.adapters.readers import limits
from doggerel.adapters.readers.source import Source
from doggerel.adapters.readers.tables.table import COLUMNS, Table

_SYMBOL = re.compile(r"#(\w++)[\w.]*+#")


def load_json(source: Source, text: str, line: int = 1, hook: Callable[[Any], Any] | None = None) -> Any:
    try:
        return json.loads(text, object_hook=hook, strict=False)
    except json.JSONDecodeError as error:
        raise source.error(f"not valid JSON ({error.msg})", line + error.lineno - 1) from error
    except RecursionError as error:
        raise source.error("its JSON is nested deeper than the limit of about 900 levels", line) from error
    except ValueError as error:
        raise source.error("its JSON holds a number of thousands of digits", line) from error


def _is_json_lines(text: str) -> bool:
    return re.match(r'\s*[{\["][^\n]*[}\]"][ \t]*\n\s*[{\["]', text) is not None


def parse_json(source: Source, text: str) -> Table:
    """A list of objects or strings, alone or inside an object, or one of them on each line."""
    if _is_json_lines(text):
        lines = enumerate(text.split("\n"), 1)
        items = [load_json(source, line, number) for number, line in lines if line.strip()]
    else:
        items = _items(source, load_json(source, text)) if text.strip() else []
    if len(items) > limits.PARAGRAPHS:
        raise source.error(f"holds more than the limit of {limits.PARAGRAPHS:,} rows")
    if items and all(isinstance(item, list) for item in items):
        items = [dict(enumerate(item, 1)) for item in items]
    rows = [_flat(item if isinstance(item, dict) else {"text": item}) for item in items]
    columns = list(dict.fromkeys(key for row in rows for key in row))
    return Table(columns, rows)


def _items(source: Source, value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or any(isinstance(value.get(key), str) for key in COLUMNS["text"]):
        return [value]
    lists = [key for key, inner in value.items() if isinstance(inner, list) and inner]
    texts = (text for key in lists for text in value[key][:100] if isinstance(text, str))
    if "origin" in lists or any(name in value for text in texts for name in _SYMBOL.findall(text)):
        raise source.error(
            "a Tracery grammar, not a corpus; name it in the bot's `grammar`, or with --set grammar=PATH"
        )
    if len(lists) > 1:
        raise source.error(f"holds several lists ({', '.join(map(repr, lists[:8]))}); keep one in the file")
    if lists:
        return list(value[lists[0]])
    if all(isinstance(inner, dict) for inner in value.values()):
        return list(value.values())
    if not any(isinstance(inner, str) and " " in inner for inner in value.values()):
        raise source.error("holds no list of texts")
    return [value]


def _flat(item: dict[Any, Any], prefix: str = "") -> dict[str, str]:
    """`{"user": {"name": ...}}` as `user.name`."""
    row = {}
    for key, value in item.items():
        name = prefix + str(key).strip().lower()
        if isinstance(value, str):
            row[name] = sound_text(value.strip())
        elif isinstance(value, int | float):
            row[name] = json.dumps(value)
        elif isinstance(value, dict) and name.count(".") < 2:
            row |= _flat(value, f"{name}.")
    return row
