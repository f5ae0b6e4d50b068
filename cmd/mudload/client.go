package main

import (
	"bytes"
	"io"
	"net"
	"strings"
)

const (
	readSize      = 8192
	longestMarker = 128 // unmatched text kept between reads
)

// A client is one telnet connection. One goroutine may read while another sends.
type client struct {
	net.Conn
	filter telnetFilter
	buf    [readSize]byte
	unread []byte // the part of buf not yet consumed
}

func (c *client) send(line string) error {
	_, err := io.WriteString(c.Conn, line+"\r\n")
	return err
}

// expect consumes text through the earliest of the markers. It returns that
// marker's index and the text just before it, valid until the next read.
func (c *client) expect(markers ...string) (which int, before []byte, err error) {
	for {
		first := -1
		for i, marker := range markers {
			at := bytes.Index(c.unread, []byte(marker))
			if at >= 0 && (first < 0 || at < first) {
				first, which = at, i
			}
		}
		if first >= 0 {
			before, c.unread = c.unread[:first], c.unread[first+len(markers[which]):]
			return which, before, nil
		}
		if err := c.fill(); err != nil {
			return 0, nil, err
		}
	}
}

// fill reads more text, keeping enough of the old to match a split marker.
func (c *client) fill() error {
	kept := copy(c.buf[:], c.unread[max(0, len(c.unread)-longestMarker):])
	n, err := c.Read(c.buf[kept:])
	c.unread = c.buf[:kept+len(c.filter.strip(c.buf[kept:kept+n]))]
	return err
}

// discard reads and drops text until the connection fails or times out.
func (c *client) discard() {
	for c.fill() == nil {
	}
	c.unread = nil
}

// do runs any commands and then the profile's cheap one, and waits for its reply.
func (c *client) do(p profile, commands ...string) error {
	if err := c.send(strings.Join(append(commands, p.cheap), "\r\n")); err != nil {
		return err
	}
	_, _, err := c.expect(p.reply)
	return err
}
