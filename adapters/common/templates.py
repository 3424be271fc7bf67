"""HTML from a Jinja template. Whatever is put in stays text."""

import functools
from pathlib import Path

import jinja2


def render(template: Path, **values: object) -> str:
    return _environment(template.parent).get_template(template.name).render(values)


@functools.cache
def _environment(folder: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
