"""The maker: a screen for making a story or a case of one's own."""
