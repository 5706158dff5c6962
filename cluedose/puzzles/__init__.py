"""The puzzle screen: choosing a case, marking a notepad, checks, hints and stars."""
