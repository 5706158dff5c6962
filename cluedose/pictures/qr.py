"""An address that a camera can read."""

import segno

from cluedose.pictures.markup import Html


def qr_svg(address: str) -> Html:
    """It fills its container. Black on white with a margin, as scanners need, in any theme."""
    code = segno.make_qr(address, error="m")
    return Html(code.svg_inline(omitsize=True, light="#fff", svgclass="cd-qr", title=address))
