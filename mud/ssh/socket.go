package ssh

import (
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/parlor-mud/parlor/mud/internal/doorway"
)

const (
	// byteCost allows for a packet, which is far more work than text, being 30 bytes.
	byteCost = 16
	// channelWindow is how much input the library lets a client send ahead.
	channelWindow = 2 << 20
	// partingTime is how long a client has to hang up by itself.
	partingTime = time.Second
)

// A socket is a paced connection. The library answers some packets by itself,
// so only here can all of them be counted.
type socket struct {
	net.Conn
	addr  netip.Addr
	meter *doorway.Meter
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	if err == nil {
		err = s.charge(doorway.StepCost + n*byteCost)
	}
	if err != nil {
		return 0, err
	}
	return n, nil
}

// charge may wait, and closes the socket of a client that has sent too much.
func (s *socket) charge(cost int) error {
	err := s.meter.Charge(cost)
	if err != nil {
		s.hangUp()
	}
	return err
}

func (s *socket) Close() error {
	s.meter.Stop()
	return s.Conn.Close()
}

// hangUp may be called more than once, which is its only way to fail.
func (s *socket) hangUp() { _ = s.Close() }

// turnAway sends a line in place of the version, as RFC 4253 allows. "ssh -v" shows it.
func (s *socket) turnAway(reason string) {
	_, _ = io.WriteString(s.Conn, reason+"\r\n") // a new socket has room for it
}
