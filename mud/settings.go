package mud

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // so that --timezone works on any machine
)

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

// Settings lists what a server with these modules can be configured with.
func Settings(modules ...Module) ([]Setting, error) {
	all, err := ordered(modules)
	if err != nil {
		return nil, err
	}
	var settings []Setting
	owners := claims{}
	for _, m := range all {
		for _, s := range m.Settings {
			if err := owners.claim("setting", s.Key, m); err != nil {
				return nil, err
			}
			settings = append(settings, s)
		}
	}
	return settings, nil
}

func coreSettings() []Setting {
	return []Setting{
		{"timezone", "UTC", "ZONE", "The day changes at midnight in this zone"},
		{"secret", "", "TEXT", "Servers with the same secret deal the same puzzles; if unset, a random one is kept in the database"},
		{"trusted", "", "CIDR", "Addresses that skip the per-address limits and pacing, separated by commas"},
		{"clock", "", "RFC3339", "Start the calendar at this time, for rehearsals and tests"},
		{"limits.line", "16384", "BYTES", "Longest input line"},
		{"limits.body", "16384", "BYTES", "Longest multi-line body, such as a program"},
		{"limits.output", "262144", "BYTES", "Output that may wait for one client before it is dropped"},
		{"limits.stall", "30s", "DURATION", "Time that a client may take no output before it is dropped"},
		{"limits.commands_per_second", "20", "N", "Commands beyond this pace are delayed"},
		{"limits.command_burst", "100", "N", "Commands that may come at once"},
		{"limits.connections", "20000", "N", "Connections in all"},
		{"limits.connections_per_address", "32", "N", "Connections from one address"},
		{"limits.accounts_per_hour", "10", "N", "New accounts from one address"},
		{"limits.wrong_passwords_per_minute", "5", "N", "Wrong passwords for one address and name"},
		{"limits.login", "2m", "DURATION", "Time allowed for logging in"},
		{"limits.idle", "12h", "DURATION", "Time that a player may type nothing"},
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
func (h *Host) Setting(key string) string { return h.server.settings[key] }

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
		if addr, err := netip.ParseAddr(word); err == nil {
			networks = append(networks, netip.PrefixFrom(addr, addr.BitLen()))
		} else if network, err := netip.ParsePrefix(word); err == nil {
			networks = append(networks, network)
		} else {
			h.fail(fmt.Errorf("%s has %q, which is not an address or a range such as 127.0.0.0/8", key, word))
		}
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
	var err error
	if s.zone, err = time.LoadLocation(h.Setting("timezone")); err != nil {
		return fmt.Errorf("timezone %q is not known; use a name such as UTC or Europe/Paris", h.Setting("timezone"))
	}
	if clock := h.Setting("clock"); clock != "" {
		start, err := time.Parse(time.RFC3339, clock)
		if err != nil {
			return fmt.Errorf("clock %q is not a time such as 2027-01-31T09:00:00Z", clock)
		}
		now, began := s.now, s.now()
		s.now = func() time.Time { return start.Add(now().Sub(began)) }
	}
	return s.loadSecret(h)
}
