package mud

import (
	"fmt"
	"regexp"
	"slices"
	"time"
)

// A Module adds something to the server: commands, behaviors, a game, a front door.
type Module struct {
	// Name is unique among a server's modules and prefixes the module's stored
	// data: lower-case letters and digits. Never change it.
	Name string
	// Title is what start-up errors call the module beside its name; optional.
	Title string
	// Needs are set up first. One that the host does not list is added to it.
	Needs []Module
	// Settings are the module's flags and config keys.
	Settings []Setting
	// Setup runs once for each server. State belongs in its closures, so that one
	// Module value can serve many servers.
	Setup func(*Host) error
	// Stock marks a module that Parlor ships; leave it off. A command or setting of
	// any other module wins over a stock one of the same name.
	Stock bool
}

var storedName = regexp.MustCompile(`^[a-z][a-z0-9]*$`)

// describe names the module in an error.
func (m Module) describe() string {
	if m.Title == "" {
		return fmt.Sprintf("module %q", m.Name)
	}
	return fmt.Sprintf("module %q (%s)", m.Name, m.Title)
}

// ordered returns the core, the listed modules and all that they need, each
// after its needs.
func ordered(listed []Module) ([]Module, error) {
	listed = append([]Module{coreModule()}, listed...)
	byName := map[string]Module{}
	for _, m := range listed {
		if other, taken := byName[m.Name]; taken {
			return nil, clash("name", m.Name, other, m)
		}
		byName[m.Name] = m
	}
	var all []Module
	seen := map[string]bool{}
	var add func([]Module) error
	add = func(modules []Module) error {
		for _, m := range modules {
			// A need is met by the module of its name, unless that is another altogether.
			if own, known := byName[m.Name]; !known {
				byName[m.Name] = m
			} else if own.Title != m.Title {
				return clash("name", m.Name, m, own)
			}
			m = byName[m.Name]
			if !seen[m.Name] {
				seen[m.Name] = true
				if err := add(m.Needs); err != nil {
					return err
				}
				all = append(all, m)
			}
		}
		return nil
	}
	if err := add(listed); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(all, func(m Module) bool {
		return !storedName.MatchString(m.Name) || m.Setup == nil
	}); i >= 0 {
		return nil, fmt.Errorf("%s needs a Setup function, and a name of lower-case letters and digits", all[i].describe())
	}
	return all, nil
}

// coreModule holds what every server has, registered the way any module would.
func coreModule() Module {
	return Module{Name: "mud", Title: "the core", Stock: true, Settings: coreSettings(), Setup: func(h *Host) error {
		if err := h.server.configure(h); err != nil {
			return err
		}
		h.server.accounts = newAccounts(h)
		h.server.warnings = NewQuota(h, 1, time.Minute)
		Guard(h, h.server.weighBehaviors)
		addHelp(h)
		addSet(h)
		addAccountCommands(h)
		Guard(h, func(Starting) error {
			h.At(h.Now(), h.server.accounts.expireGuests)
			return nil
		})
		return nil
	}}
}

func (s *Server) hasModule(name string) bool {
	return slices.ContainsFunc(s.modules, func(m Module) bool { return m.Name == name })
}
