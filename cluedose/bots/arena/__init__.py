"""Matches between bots: `entrants` packs them, the `workers` each run a `referee`, and
`results` adds up what they report."""
