"""Those who play by themselves: the bots, the coach and the arena. Private."""
