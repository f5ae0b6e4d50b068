package mud

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // so that --timezone works on any machine
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/private/address"
	"github.com/parlor-mud/parlor/mud/text"
)

// Untitled is the [Server.Title] of a place that has none of its own.
const Untitled = "Parlor"

const longestTitle = 60

// A Setting is something that the operator can configure.
type Setting struct {
	// Key with a dot, such as "limits.speech", is a key in that section of the
	// config file. Without one it is a top-level key, a flag, and a PARLOR_
	// environment variable.
	Key     string
	Default string
	// Arg names the value in --help, such as "ADDR". In a config file, a "FILE" or
	// "DIR" starts from that file's folder. A "CIDR" flag may be repeated.
	Arg  string
	Help string
}

// Settings lists what a server with these modules can be configured with. Displaced
// has the default of each stock setting whose key a host's module has taken, which
// is the value that Parlor then goes by.
func Settings(modules ...Module) (settings []Setting, displaced map[string]string, err error) {
	all, err := ordered(modules)
	if err != nil {
		return nil, nil, err
	}
	owners := claims{}
	for _, m := range all {
		for _, s := range m.Settings {
			if _, err := owners.contest("setting", s.Key, m); err != nil {
				return nil, nil, err
			}
		}
	}
	displaced = map[string]string{}
	for _, m := range all {
		for _, s := range m.Settings {
			if owners[[2]string{"setting", s.Key}].Name == m.Name {
				settings = append(settings, s)
			} else {
				displaced[s.Key] = s.Default
			}
		}
	}
	return settings, displaced, nil
}

func coreSettings() []Setting {
	return []Setting{
		{Key: "title", Default: Untitled, Arg: "TEXT", Help: "What this place is called, at every door"},
		{Key: "timezone", Default: "UTC", Arg: "ZONE", Help: "The day changes at midnight in this zone"},
		{Key: "secret", Arg: "TEXT", Help: "Servers with the same secret deal the same puzzles; if unset, a random one is kept in the database"},
		{Key: "trusted", Arg: "CIDR", Help: "Addresses that skip the per-address limits and pacing, separated by commas"},
		{Key: "clock", Arg: "RFC3339", Help: "Start the calendar at this time, for rehearsals and tests"},
		{Key: "limits.line", Default: "16384", Arg: "BYTES", Help: "Longest input line"},
		{Key: "limits.body", Default: "16384", Arg: "BYTES", Help: "Longest multi-line body, such as a program"},
		{Key: "limits.output", Default: "262144", Arg: "BYTES", Help: "Output that may wait for one client before it is dropped"},
		{Key: "limits.stall", Default: "30s", Arg: "DURATION", Help: "Time that a client may take no output before it is dropped"},
		{Key: "limits.commands_per_second", Default: "20", Arg: "N", Help: "Commands beyond this pace are delayed"},
		{Key: "limits.command_burst", Default: "100", Arg: "N", Help: "Commands that may come at once"},
		{Key: "limits.connections", Default: "20000", Arg: "N", Help: "Connections in all"},
		{Key: "limits.connections_per_address", Default: "32", Arg: "N", Help: "Connections from one address"},
		{Key: "limits.accounts_per_hour", Default: "30", Arg: "N", Help: "New accounts from one address"},
		{Key: "limits.wrong_passwords_per_minute", Default: "5", Arg: "N", Help: "Wrong passwords for one address and name"},
		{Key: "limits.login", Default: "2m", Arg: "DURATION", Help: "Time allowed for logging in"},
		{Key: "limits.idle", Default: "12h", Arg: "DURATION", Help: "Time that a player may type nothing"},
		{Key: "limits.guests_per_hour", Default: "30", Arg: "N", Help: "New guests from one address"},
		{Key: "limits.guest_life", Default: "720h", Arg: "DURATION", Help: "Time that a guest's games are kept after their last visit"},
	}
}

// limits are the core's own, read once at start-up.
type limits struct {
	line, body, output      int
	commandRate, burst      int
	connections, perAddress int
	stall, login, idle      time.Duration
}

// Setting returns the value of any module's setting.
func (h *Host) Setting(key string) string {
	if value, displaced := h.server.displaced[key]; displaced && h.module.Stock {
		return value
	}
	return h.server.settings[key]
}

// Number returns a setting that must be a whole number above 0. Call it in
// Setup, where a bad value stops start-up.
func (h *Host) Number(key string) int {
	n, err := strconv.Atoi(h.Setting(key))
	if err != nil || n < 1 {
		h.fail(fmt.Errorf("%s is %q, but must be a whole number above 0", key, h.Setting(key)))
		return 1
	}
	return n
}

// Duration returns a setting that must be a time above 0, such as "90s". Call
// it in Setup, where a bad value stops start-up.
func (h *Host) Duration(key string) time.Duration {
	d, err := time.ParseDuration(h.Setting(key))
	if err != nil || d <= 0 {
		h.fail(fmt.Errorf("%s is %q, but must be a length of time such as 90s or 12h", key, h.Setting(key)))
		return time.Second
	}
	return d
}

// Networks returns a setting that lists addresses or CIDR ranges, separated by
// commas. Call it in Setup, where a bad value stops start-up.
func (h *Host) Networks(key string) []netip.Prefix {
	var networks []netip.Prefix
	for word := range strings.FieldsSeq(strings.ReplaceAll(h.Setting(key), ",", " ")) {
		network, err := address.Range(word)
		if err != nil {
			h.fail(fmt.Errorf("%s has %q, which is not an address or a range such as 127.0.0.0/8", key, word))
		}
		networks = append(networks, network)
	}
	return networks
}

// configure reads the core's settings.
func (s *Server) configure(h *Host) error {
	s.limits = limits{
		line: h.Number("limits.line"), body: h.Number("limits.body"), output: h.Number("limits.output"),
		commandRate: h.Number("limits.commands_per_second"), burst: h.Number("limits.command_burst"),
		connections: h.Number("limits.connections"), perAddress: h.Number("limits.connections_per_address"),
		stall: h.Duration("limits.stall"), login: h.Duration("limits.login"), idle: h.Duration("limits.idle"),
	}
	s.trusted = h.Networks("trusted")
	s.title = strings.Join(strings.Fields(text.Clean(h.Setting("title"))), " ")
	if length := utf8.RuneCountInString(s.title); length == 0 || length > longestTitle {
		return fmt.Errorf("title has %d characters, but must have from 1 to %d", length, longestTitle)
	}
	var err error
	s.zone, err = time.LoadLocation(h.Setting("timezone"))
	if err != nil {
		return fmt.Errorf("timezone %q is not known; use a name such as UTC or Europe/Paris", h.Setting("timezone"))
	}
	if clock := h.Setting("clock"); clock != "" {
		start, err := time.Parse(time.RFC3339, strings.Replace(strings.ToUpper(clock), " ", "T", 1)) // RFC 3339 allows these
		if err != nil {
			return fmt.Errorf("clock %q is not a date and time with a zone, such as 2027-01-31T09:00:00Z", clock)
		}
		now, began := s.now, s.now()
		s.now = func() time.Time { return start.Add(now().Sub(began)) }
	}
	return s.loadSecret(h)
}
