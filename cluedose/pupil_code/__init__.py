"""Loading, confining, limiting and calling code that somebody else wrote.

`handed_in` finds the files, and `pupil_names` says whose they are. A `program` is a file's code,
ready to run. It runs in one of the `processes`, under `confinement`, or else in `this_process`.
Either way the caller makes `calls` to it, within `limits`, and gets only plain values back.
"""
