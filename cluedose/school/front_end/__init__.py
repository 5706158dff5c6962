"""The light front end, which shows our screens without Jupyter. It has two transports.

The classroom carries its messages over a websocket, and the site to a worker in the same browser.
"""
