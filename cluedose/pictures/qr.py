"""An address that a camera can read."""

import segno


def qr_svg(address: str) -> str:
    """It fills its container. Black on white with a margin, as scanners need, in any theme."""
    code = segno.make_qr(address, error="m")
    return code.svg_inline(omitsize=True, light="#fff", svgclass="cd-qr", title=address)
