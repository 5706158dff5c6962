"""Cluedose as a static site: Pyodide under the light front end, or under JupyterLite for code.

The scripts in `page/` run in the pupil's browser. So do `browser.py`, `light.py` with
`stand_ins.py`, and `kernel.py` with `output_limit.py`. The rest builds the site.
"""
