"""Lays the tour's pictures side by side."""

from PIL import Image, ImageDraw

WIDTH, HEIGHT, GAP, CAPTION = 2000, 2000, 12, 22
WIDEST_PICTURE = 610
BACKGROUND = "#555"


def side_by_side(pictures):
    scaled = [each.convert("RGB") for each in pictures]
    for each in scaled:
        if len(scaled) > 1:
            each.thumbnail((WIDEST_PICTURE, each.height))
    size = sum(each.width + GAP for each in scaled), max(each.height for each in scaled)
    row, left = Image.new("RGB", size, BACKGROUND), 0
    for each in scaled:
        row.paste(each, (left, 0))
        left += each.width + GAP
    return row


def draw(paths, folder):
    """Contact sheets: the pages flow down columns, as a newspaper's text does."""
    sheets, left, top, right = [], WIDTH, HEIGHT, WIDTH
    for path in paths:
        with Image.open(path) as whole:
            page = whole.crop((0, 0, whole.width, min(whole.height, HEIGHT - CAPTION)))
        if top + CAPTION + page.height > HEIGHT or left + page.width > WIDTH:
            left, top = right, 0
        if left + page.width > WIDTH:
            sheets.append(Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND))
            left = right = 0
        ImageDraw.Draw(sheets[-1]).text((left + 2, top + 2), path.stem, fill="#fff", font_size=15)
        sheets[-1].paste(page, (left, top + CAPTION))
        top, right = top + CAPTION + page.height, max(right, left + page.width)
    for number, sheet in enumerate(sheets, start=1):
        sheet.save(folder / f"{number:03}-sheet.png", compress_level=1)
