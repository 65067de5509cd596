"""Write a drawing as SVG, with plain attributes only, and rasterise that."""

import io
import math
from html import escape
from itertools import pairwise

from PIL import Image
from resvg_py import svg_to_bytes

from docpair.conventions.legends import MAX_BYTES
from docpair.legend.drawing.fonts import font_file, printable
from docpair.legend.drawing.layout import Drawing
from docpair.legend.drawing.pieces import Item, Line, Rect, Text
from docpair.legend.drawing.style import WIDTH
from docpair.text.messages import UserError


def to_svg(drawing: Drawing) -> str:
    size = f'width="{WIDTH}" height="{drawing.height}" viewBox="0 0 {WIDTH} {drawing.height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="Roboto, Arial, sans-serif">',
        f"<title>{escape(printable(drawing.title))}</title>",
        f"<desc>{escape(printable(drawing.description))}</desc>",
        *map(_element, drawing.items),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def to_png(drawing: Drawing) -> bytes:
    """Rasterise at twice the size, for dense screens. A tall figure gives up colours, then pixels, to fit the limit."""
    svg, fonts = to_svg(drawing), [font_file(bold=False), font_file(bold=True)]
    for zoom in (2, 1.4, 1):
        png = svg_to_bytes(svg, zoom=zoom, skip_system_fonts=True, font_files=fonts)
        if len(png) <= MAX_BYTES or len(png := _with_palette(png)) <= MAX_BYTES:
            return png
    raise UserError(
        f"图片有 {len(png):,} 字节，超过 {MAX_BYTES:,} 字节的上限。请减少步骤或元素，或改用 --format svg",
        f"The figure takes {len(png):,} bytes, and the limit is {MAX_BYTES:,}. "
        "Use fewer steps or elements, or --format svg",
    )


def _with_palette(png: bytes) -> bytes:
    # Median cut keeps the flat colours exact; the faster octree turns white into off-white.
    image = Image.open(io.BytesIO(png)).convert("RGB").quantize(96, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    image.save(buffer := io.BytesIO(), "PNG", optimize=True)
    return buffer.getvalue()


def _n(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def _element(item: Item) -> str:
    match item:
        case Rect(box, fill, stroke, dashed):
            place = f'x="{_n(box.left)}" y="{_n(box.top)}" width="{_n(box.width)}" height="{_n(box.height)}"'
            dashes = ' stroke-dasharray="3 2"' * dashed
            # Without smoothing, a box is sharper and much cheaper to fill.
            return f'<rect {place} fill="{fill}" stroke="{stroke}"{dashes} shape-rendering="crispEdges"/>'
        case Text():
            x, y = _n(item.x), _n(item.y)
            turn = f' transform="rotate(-90 {x} {y})"' * item.upright
            font = f'font-size="{item.size:g}" fill="{item.colour}"' + ' font-weight="bold"' * item.bold
            # The baseline lies below the middle by half the height of a digit.
            place = f'x="{x}" y="{_n(item.y + 0.355 * item.size)}" text-anchor="{item.anchor}"'
            return f"<text {place} {font}{turn}>{escape(printable(item.text))}</text>"
        case Line():
            return _line(item)


def _line(line: Line) -> str:
    points, head = list(line.points), ""
    if line.head:
        (x0, y0), (x, y) = points[-2:]
        distance = math.hypot(x - x0, y - y0)
        dx, dy = (x - x0) / distance, (y - y0) / distance
        length, half = 3.5 + 2 * line.width, 1.4 + 1.4 * line.width
        bx, by = x - dx * length, y - dy * length
        corners = ((x, y), (bx - dy * half, by + dx * half), (bx + dy * half, by - dx * half))
        head = f'<polygon points="{" ".join(f"{_n(a)},{_n(b)}" for a, b in corners)}" fill="{line.colour}"/>'
        points[-1] = (bx + dx, by + dy)
    path = f"M{_n(points[0][0])} {_n(points[0][1])}"
    for (x0, y0), (x, y) in pairwise(points):
        mx, my = (x0 + x) / 2, (y0 + y) / 2
        controls = {"x": (mx, y0, mx, y), "y": (x0, my, x, my), None: ()}[line.bend]
        path += ("C" if controls else "L") + " ".join(map(_n, (*controls, x, y)))
    return f'<path d="{path}" fill="none" stroke="{line.colour}" stroke-width="{line.width:g}"/>{head}'
