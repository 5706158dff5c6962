"""What every screen is built from: a frame, buttons, panels and the board. Private."""
