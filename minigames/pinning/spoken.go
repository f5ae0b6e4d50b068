package pinning

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
	"github.com/parlor-mud/parlor/mud/text"
)

// spokenLoop gives the whole diagram: the order in which each rope meets the
// crossings, and the corners and neighbours of each region.
func (m *match) spokenLoop() []string {
	sentences := []string{fmt.Sprintf("There are %s, numbered from 1, and regions A to %s.",
		crossings(len(m.Crossings)), letter(len(m.Regions)-1))}
	for s, strand := range m.Strands {
		name := "The rope"
		if len(m.Strands) > 1 {
			name = fmt.Sprint("Rope ", s+1)
		}
		sentences = append(sentences,
			fmt.Sprintf("%s runs through %s, and back to its start.", name, strings.Join(m.numbers(strand), ", ")))
	}
	for region := range m.Regions {
		sentences = append(sentences, m.spokenRegion(region))
	}
	return sentences
}

func (m *match) spokenRegion(region int) string {
	var nodes []board.Node
	var beyond []string
	for _, step := range m.Border(region) {
		name := "the outside"
		if step.Beyond != board.Outside {
			name = letter(step.Beyond)
		}
		nodes, beyond = append(nodes, step.From), append(beyond, name)
	}
	slices.Sort(beyond)
	corners := "corners"
	if m.Regions[region].Corners == board.Curl {
		corners = "its corner"
	}
	return fmt.Sprintf("%s: %s at %s; next to %s.", m.called(region), corners,
		text.List(m.numbers(nodes), "and"), text.List(slices.Compact(beyond), "and"))
}

// called names a region and says if it has a pin: "Lens B, pinned".
func (m *match) called(region int) string {
	kind := m.kind(region)
	name := strings.ToUpper(kind[:1]) + kind[1:] + " " + letter(region)
	if m.pins.Has(region) {
		name += ", pinned"
	}
	return name
}

// numbers returns the numbers of the crossings among some nodes.
func (m *match) numbers(nodes []board.Node) (numbers []string) {
	for _, node := range nodes {
		if c := slices.Index(m.Crossings, node); c >= 0 {
			numbers = append(numbers, strconv.Itoa(c+1))
		}
	}
	return numbers
}

func (m *match) spokenPins() []string {
	if m.pins == 0 {
		return []string{"There are no pins."}
	}
	return []string{"Pinned: " + list(m.pins) + "."}
}
