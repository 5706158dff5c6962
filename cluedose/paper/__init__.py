"""All that is printed. A `Flow` lays `parts` out on pages, and a `Document` draws them."""
