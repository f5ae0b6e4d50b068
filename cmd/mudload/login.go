package main

import (
	"errors"
	"fmt"
	"net"
	"strings"
	"time"
)

const (
	password      = "loadTest42x"
	maxLoginSteps = 16
)

// playerName spells n in consonants, since servers want names of letters only.
func playerName(n int) string {
	spell := func(digit rune) rune { return rune("bdfghjmnpr"[digit-'0']) }
	return "Load" + strings.Map(spell, fmt.Sprintf("%05d", n))
}

// connect logs in the named player, creating it if the server asks.
func connect(o options, name string, deadline time.Time) (*client, error) {
	dialer := net.Dialer{Deadline: deadline}
	conn, err := dialer.Dial("tcp", o.addr.String())
	if err != nil {
		return nil, err
	}
	c := &client{Conn: conn}
	_ = c.SetDeadline(deadline) // a closed connection fails its next read anyway
	if err := c.login(o.profile, name); err != nil {
		c.Close()
		return nil, fmt.Errorf("logging in %s: %w (last text %q)", name, err, c.unread)
	}
	return c, nil
}

func (c *client) login(p profile, name string) error {
	fill := strings.NewReplacer("{name}", name, "{password}", password)
	var markers []string
	for _, e := range p.login {
		markers = append(markers, e.prompt)
	}
	markers = append(markers, p.ready)

	awaited := markers[:1] // a banner may contain anything, even p.ready
	for range maxLoginSteps {
		which, _, err := c.expect(awaited...)
		if err != nil {
			return err
		}
		if which == len(p.login) {
			return nil
		}
		if err := c.send(fill.Replace(p.login[which].answer)); err != nil {
			return err
		}
		awaited = markers
	}
	return errors.New("the server keeps prompting")
}
