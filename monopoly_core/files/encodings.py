"""From a file's bytes to its text."""

import math
import re

from ..inputs import InputError, brief, warn

_WITH_ZERO_BYTES = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WITHOUT = ["utf_8", "utf_16", "cp1252", "latin_1"]
_NOT_UNICODE = {"cp1252": "Windows-1252", "latin_1": "Latin-1"}


def decode(raw: bytes, name: str, encoding: str | None = None) -> str:
    """The text of the file `name`. Any old code page passes for a Western one, so a notice shows what was read."""
    if encoding is not None:
        try:
            return raw.decode(str(encoding))
        except LookupError:
            raise InputError(f"unknown encoding {brief(encoding)}. Give one such as cp1250 or mac_roman.") from None
        except ValueError:
            raise InputError(f"it is not in the encoding {encoding}. Give another, or save it as UTF-8.") from None
    from charset_normalizer import from_bytes

    # The library's scores are made for prose. On short tables they reject, or outrank, even valid UTF-8.
    allowed = _WITH_ZERO_BYTES if b"\0" in raw else _WITHOUT
    matches = from_bytes(raw, steps=1, threshold=math.inf, cp_isolation=allowed, preemptive_behaviour=False)
    best = min(matches, key=lambda each: (each.encoding == "latin_1", len(each.output())), default=None)
    if best is None or "\0" in str(best):
        raise InputError("this is not a text file that can be read. Save it as plain text in UTF-8.")
    if best.encoding in _NOT_UNICODE:
        words = dict.fromkeys(word for word in re.split(r"[\0-#,;=|]+", str(best)) if not word.isascii())
        warn(
            f"{name} is not in Unicode, and was read as {_NOT_UNICODE[best.encoding]}: {brief(' '.join(words))}. "
            "If those letters are wrong, save the file as UTF-8. For a board or a roster you can instead name its "
            'encoding, as in encoding="cp1250" or --encoding mac_roman.'
        )
    return str(best)
