package main

import "github.com/parlor-mud/parlor/minigames/nim/internal/rules"

// levels lists the pack, without pars. Players' records go by level number, so
// only ever append.
func levels() []rules.Level {
	const heaps, caps, kayles, mixed = "Heaps", "Three at most", "Pins", "All together"
	heap := func(n int) rules.Row { return rules.Row{Kind: rules.Heap, Size: n} }
	capped := func(n int) rules.Row { return rules.Row{Kind: rules.Capped, Size: n} }
	pins := func(n int) rules.Row { return rules.Row{Kind: rules.Pins, Size: n} }
	level := func(group, label string, rows ...rules.Row) rules.Level {
		return rules.Level{Group: group, Label: label, Rows: rows}
	}
	return []rules.Level{
		level(heaps, "Two heaps", heap(2), heap(3)),
		level(heaps, "Copycat", heap(7), heap(4)),
		level(heaps, "Odd one out", heap(3), heap(5), heap(3)),
		level(heaps, "No twins", heap(1), heap(2), heap(5)),
		level(heaps, "Three, four, five", heap(3), heap(4), heap(5)),
		level(heaps, "Odd steps", heap(3), heap(5), heap(7)),
		level(heaps, "Four heaps", heap(2), heap(5), heap(6), heap(9)),
		level(heaps, "Staircase", heap(3), heap(4), heap(5), heap(6), heap(7)),

		level(caps, "Count down", capped(7)),
		level(caps, "Remainders", capped(6), capped(9)),
		level(caps, "One of each", capped(9), heap(4)),
		level(caps, "Small change", capped(5), capped(7), heap(6)),

		level(kayles, "Split", pins(5)),
		level(kayles, "Mirror", pins(8)),
		level(kayles, "Two lanes", pins(3), pins(4)),
		level(kayles, "Uneven", pins(5), pins(7)),
		level(kayles, "Three lanes", pins(2), pins(5), pins(6)),
		level(kayles, "Long alley", pins(4), pins(7), pins(9)),

		level(mixed, "Coins and pins", heap(3), pins(4)),
		level(mixed, "False twins", heap(6), pins(6)),
		level(mixed, "Three sevens", heap(7), capped(7), pins(7)),
		level(mixed, "Fairground", heap(2), heap(7), pins(9)),
		level(mixed, "Full table", heap(5), capped(6), pins(3), pins(8)),
		level(mixed, "Last orders", heap(6), heap(9), pins(5), pins(7)),
	}
}
