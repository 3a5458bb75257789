"""Contact sheets: the pages one after another, flowing down columns as a newspaper's text does."""

from PIL import Image, ImageDraw

WIDTH, HEIGHT, GAP, CAPTION = 1980, 1540, 14, 22
WIDE_COLUMN = 640
LONGEST_PAGE = 2 * HEIGHT


def draw(pictures, folder):
    """`pictures` has a (path, is_wide) for each page."""
    for name, wanted in (("screen", False), ("wide", True)):
        paths = [path for path, is_wide in pictures if is_wide == wanted]
        columns = list(_columns(paths))
        across = WIDTH // (columns[0].width + GAP) if columns else 1
        for number, first in enumerate(range(0, len(columns), across), start=1):
            sheet = Image.new("RGB", (WIDTH, HEIGHT), "#555")
            for at, column in enumerate(columns[first : first + across]):
                sheet.paste(column, (at * (column.width + GAP), 0))
            sheet.save(folder / f"{number:03}-{name}.png", compress_level=1)


def _pieces(path):
    with Image.open(path) as whole:
        width = min(whole.width, WIDE_COLUMN)
        page = whole.resize((width, whole.height * width // whole.width))
    for top in range(0, min(page.height, LONGEST_PAGE), HEIGHT - CAPTION):
        yield page.crop((0, top, page.width, min(top + HEIGHT - CAPTION, page.height)))


def _columns(paths):
    column, top = None, HEIGHT
    for path in paths:
        for piece in _pieces(path):
            if top + CAPTION + piece.height > HEIGHT:
                yield from [column] if column else []
                width = column.width if column else piece.width
                column, top = Image.new("RGB", (width, HEIGHT), "#555"), 0
            ImageDraw.Draw(column).text((2, top + 2), path.stem, fill="#fff", font_size=15)
            column.paste(piece, (0, top + CAPTION))
            top += CAPTION + piece.height
    yield from [column] if column else []
