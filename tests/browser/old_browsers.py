"""Chromium made to lack what an older browser lacks. Its syntax and CSS stay those of today."""

# Functions that came to Safari after 16.2.
AS_SAFARI_16_2 = """for (const [owner, names] of [
    [AbortSignal, "any"], [Promise, "withResolvers try"], [URL, "canParse parse"],
    [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"], [Response, "json"],
    [Element.prototype, "checkVisibility setHTMLUnsafe"], [window, "requestIdleCallback"],
    [HTMLElement.prototype, "showPopover hidePopover togglePopover"],
    [String.prototype, "isWellFormed toWellFormed"], [URLSearchParams.prototype, "size"],
    [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
    [Iterator.prototype, "map filter take drop flatMap reduce toArray forEach some every find"],
]) for (const name of names.split(" ")) delete owner[name];"""
AS_SAFARI_15 = """const supports = CSS.supports;
    CSS.supports = (...asked) => !asked.join().includes("color-mix") && supports(...asked);"""
