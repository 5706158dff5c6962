"""Cluedose as a static site: JupyterLite, Pyodide, and our own page around them.

`kernel.py` and the scripts in `page/` run in the pupil's browser. The rest builds the site.
"""
