package mud

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// narrowestChoice is the least width that every screen is designed for.
const narrowestChoice = 40

// preferences override what a client reports. An empty string or 0 is "auto".
type preferences struct {
	Color        string `json:"color,omitempty"`
	Unicode      string `json:"unicode,omitempty"`
	ScreenReader string `json:"screenreader,omitempty"`
	Width        int    `json:"width,omitempty"`
	Contrast     bool   `json:"contrast,omitempty"`
	NoPrompt     bool   `json:"noprompt,omitempty"`
}

func (p *preferences) apply(t Terminal) Terminal {
	switch p.Color {
	case "on":
		t.Colors = max(t.Colors, 16)
	case "off":
		t.Colors = 0
	case "16":
		t.Colors = 16
	case "256":
		t.Colors = 256
	case "true":
		t.Colors = 1 << 24
	}
	if p.Unicode != "" {
		t.Unicode = p.Unicode == "on"
	}
	if p.ScreenReader != "" {
		t.ScreenReader = p.ScreenReader == "on"
	}
	t.Width = cmp.Or(p.Width, t.Width)
	t.Contrast = t.Contrast || p.Contrast
	return t
}

// An option is one thing that "set" sets.
type option struct {
	name    string
	choices string // separated by |, with N for a width
	store   func(p *preferences, value string)
	show    func(p *preferences, now Terminal) string
}

func options() []option {
	auto := func(chosen, now string) string { return cmp.Or(chosen, "auto (now "+now+")") }
	return []option{
		{"color", "auto|on|off|16|256|true", func(p *preferences, v string) { p.Color = v },
			func(p *preferences, t Terminal) string { return auto(p.Color, onOff(t.Colors > 0)) }},
		{"unicode", "auto|on|off", func(p *preferences, v string) { p.Unicode = v },
			func(p *preferences, t Terminal) string { return auto(p.Unicode, onOff(t.Unicode)) }},
		{"width", "auto|N", func(p *preferences, v string) { p.Width, _ = strconv.Atoi(v) },
			func(p *preferences, t Terminal) string {
				if p.Width > 0 {
					return strconv.Itoa(p.Width)
				}
				return auto("", strconv.Itoa(cmp.Or(t.Width, defaultWidth)))
			}},
		{"contrast", "on|off", func(p *preferences, v string) { p.Contrast = v == "on" },
			func(p *preferences, _ Terminal) string { return onOff(p.Contrast) }},
		{"screenreader", "auto|on|off", func(p *preferences, v string) { p.ScreenReader = v },
			func(p *preferences, t Terminal) string { return auto(p.ScreenReader, onOff(t.ScreenReader)) }},
		{"prompt", "on|off", func(p *preferences, v string) { p.NoPrompt = v == "off" },
			func(p *preferences, _ Terminal) string { return onOff(!p.NoPrompt) }},
	}
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func addSet(h *Host) {
	var usage text.Doc
	var names []string
	for _, o := range options() {
		names = append(names, o.name)
		usage = append(usage, text.Line{text.Str("  "), text.Usage("set "+o.name, o.choices)})
	}
	Guard(h, offerSwitches)
	h.AddCommand(Command{
		Name: "set", Args: "[WHAT VALUE]", Group: coreGroup, Help: usage, Lent: true, Tableside: true,
		Summary: "Colour, Unicode, width, screen reader and more",
		Run: func(s *Session, args string) error {
			name, value := text.Cut(strings.ToLower(args))
			if name == "" {
				s.Send(s.preferencesDoc()...)
				return nil
			}
			name = strings.Replace(name, "colou", "colo", 1)
			matches := text.Complete(name, names)
			if len(matches) != 1 {
				return text.Refusal(append(text.Doc{text.Linef("These are the settings:")}, usage...))
			}
			return s.set(options()[slices.Index(names, matches[0])], value)
		},
	})
}

func offerSwitches(e Switching) error {
	t := e.Session.Terminal()
	for _, one := range []Switch{
		{Label: "High contrast", On: t.Contrast, TurnOn: "set contrast on", TurnOff: "set contrast off"},
		{Label: "Colour", On: t.Colors > 0, TurnOn: "set color auto", TurnOff: "set color off"},
		{Label: "Boards in plain characters", On: !t.Unicode, TurnOn: "set unicode off", TurnOff: "set unicode auto"},
		{Label: "Boards as sentences", On: t.ScreenReader, TurnOn: "set screenreader on", TurnOff: "set screenreader auto"},
		{Label: "Short lines", On: t.Width > 0, TurnOn: "set width " + strconv.Itoa(narrowestChoice), TurnOff: "set width auto"},
	} {
		one.Group = "Display"
		e.Add(one)
	}
	return nil
}

func (s *Session) preferencesDoc() text.Doc {
	var rows text.Table
	for _, o := range options() {
		rows = append(rows, []text.Line{{text.Str(o.name)}, {text.Strong.Str(o.show(s.preferences.Load(), s.Terminal()))}})
	}
	return text.Doc{text.Line{text.Title.Str("Your settings")}, rows, text.Line{
		text.Str("Change one like this: "), text.Cmd("set unicode on"), text.Str(". See "), text.Cmd("help set"), text.Str("."),
	}}
}

func (s *Session) set(o option, value string) error {
	if o.name == "width" && value != "auto" {
		if n, err := strconv.Atoi(value); err != nil || n < narrowestChoice || n > maxWidth {
			return text.Refusef("The width is auto, or a number from %d to %d.", narrowestChoice, maxWidth)
		}
	} else if choices := strings.Split(o.choices, "|"); !slices.Contains(choices, value) {
		return text.Refusef("You can set %s to %s.", o.name, text.List(choices, "or"))
	}
	err := s.editPreferences(func(p *preferences) { o.store(p, strings.TrimPrefix(value, "auto")) })
	if err == nil {
		s.Send(text.Line{text.Strf("%s is now ", capitalised(o.name)), text.Good.Str(value), text.Str(".")})
	}
	return err
}

func (s *Session) editPreferences(change func(*preferences)) error {
	a := s.server.accounts
	return a.host.Update(func(tx *Tx) error {
		return a.preferences.Edit(tx, s.Player().Thing, func(p *preferences) error {
			change(p)
			tx.After(func() { s.preferences.Store(p) })
			return nil
		})
	})
}

// loadPreferences also saves "screenreader", if it was typed at the name prompt.
func (s *Session) loadPreferences() error {
	if s.preferences.Load().ScreenReader != "" {
		return s.editPreferences(func(p *preferences) { p.ScreenReader = "on" })
	}
	a := s.server.accounts
	return a.host.View(func(tx *Tx) error {
		p, err := a.preferences.Get(tx, s.Player().Thing)
		s.preferences.Store(&p)
		return err
	})
}
