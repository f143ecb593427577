"""Fails if any source files import each other in a circle.

A file imports another if it names an item that the other defines, through any
re-exports. Unit tests and comments do not count.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]
USE = re.compile(r"\buse ([^;]+);")
STRING_OR_COMMENT = re.compile(
    r"""'\\?"'|r#".*?"#|"(?:[^"\\]|\\.)*"|//[^\n]*""", re.DOTALL
)


def flatten(tree: str) -> Iterator[Name]:
    """Yields each path of a `use` tree such as `a::{b, c::{self, d}}`."""
    prefixes: list[Name] = [()]
    for text, mark in re.findall(r"([^{},]*)([{},])", tree + ","):
        parts = text.split(" as ")[0].split("::")
        path = prefixes[-1] + tuple(filter(None, map(str.strip, parts)))
        if mark == "{":
            prefixes.append(path)
            continue
        if text.strip():
            yield path[:-1] if path[-1] == "self" else path
        if mark == "}":
            prefixes.pop()


class Crate:
    def __init__(self, folder: Path) -> None:
        self.files: dict[Name, Path] = {}
        self.code: dict[Name, str] = {}
        self.uses: dict[Name, dict[str, Name]] = {}
        for file in folder.rglob("*.rs"):
            parts = file.relative_to(folder).with_suffix("").parts
            module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
            code = file.read_text().split("#[cfg(test)]\nmod tests {")[0]
            code = STRING_OR_COMMENT.sub("", code)
            paths = [p for tree in USE.findall(code) for p in flatten(tree)]
            self.files[module] = file
            self.code[module] = USE.sub("", code)
            self.uses[module] = {path[-1]: path for path in paths}

    def home(self, module: Name, path: Name) -> Name | None:
        """The module that defines what `path` names, if it is ours."""
        for place, word in enumerate(path):
            imported = self.uses[module].get(word, (word,))
            if word == "crate":
                module = ()
            elif word == "super":
                module = module[:-1]
            elif module + (word,) in self.files:
                module += (word,)
            elif imported[0] != word:
                return self.home(module, imported + path[place + 1:])
            else:
                return module if place else None
        return None

    def imports(self, module: Name) -> set[Path]:
        """A name that is only re-exported is no import."""
        words = re.findall(r"(?<![\w.:])\w+(?:::\w+)*", self.code[module])
        homes = (self.home(module, tuple(w.split("::"))) for w in set(words))
        return {self.files[h] for h in homes if h is not None and h != module}


def main() -> None:
    for root in sys.argv[1:]:
        crate = Crate(Path(root))
        graph = {crate.files[m]: crate.imports(m) for m in crate.files}
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            circle = ", which imports ".join(map(str, error.args[1][::-1]))
            sys.exit(f"a circle: {circle}")


if __name__ == "__main__":
    main()
