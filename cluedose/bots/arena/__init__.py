"""Matches between bots: `entrants` packs them, a `crew` of processes each runs a `referee`, and
`results` adds up what they report."""
