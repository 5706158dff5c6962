"""What every screen is built from: a frame, buttons, panels and a shelf for autosaves."""
