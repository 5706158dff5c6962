"""The game screen: `lobby` and `sitting` are its controllers, and the rest are thin widgets."""
