//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"
)

const password = "correct horse"

// A client is a raw socket. Its methods that return errors suit any goroutine.
type client struct {
	t *testing.T
	net.Conn
	in *bufio.Reader
}

func (v *server) dial() (*client, error) {
	conn, err := net.DialTimeout("tcp", v.addr, patience)
	if err != nil {
		return nil, err
	}
	v.t.Cleanup(func() { conn.Close() })
	return &client{v.t, conn, bufio.NewReader(conn)}, conn.SetDeadline(time.Now().Add(patience))
}

// logIn makes the account if need be.
func (c *client) logIn(name, password string) error {
	fmt.Fprintf(c, "%s\r\n%s\r\n", name, password)
	asked, err := c.until("assword: ")
	if err != nil {
		return err
	}
	if strings.HasSuffix(asked, "New password: ") {
		fmt.Fprintf(c, "%s\r\n", password)
	}
	_, err = c.until("Exits:")
	if err == nil {
		_, err = c.try("")
	}
	return err
}

func (v *server) join(name string) *client { v.t.Helper(); return v.joinWith(name, password) }

func (v *server) joinWith(name, password string) *client {
	v.t.Helper()
	c, err := v.dial()
	must(v.t, err)
	must(v.t, c.logIn(name, password))
	return c
}

func (c *client) until(want string) (string, error) {
	var got []byte
	for !bytes.HasSuffix(got, []byte(want)) {
		b, err := c.in.ReadByte()
		if err != nil {
			return string(got), fmt.Errorf("waiting for %q: %w, after:\n%s", want, err, got[max(0, len(got)-2000):])
		}
		got = append(got, b)
	}
	return string(got), nil
}

// try sends a command and returns the text up to the end of its reply.
func (c *client) try(command string) (string, error) {
	_ = c.SetDeadline(time.Now().Add(patience))
	fmt.Fprintf(c, "%s\r\ntime\r\n", command)
	reply, err := c.until("Next puzzles in")
	if err == nil {
		_, err = c.until("\n")
	}
	return reply, err
}

func (c *client) do(command string) string {
	c.t.Helper()
	reply, err := c.try(command)
	must(c.t, err)
	return reply
}

// rest reads until the server hangs up.
func (c *client) rest() string {
	c.t.Helper()
	got, err := io.ReadAll(c.in)
	must(c.t, err)
	return string(got)
}

// playerName spells a number in letters.
func playerName(prefix string, n int) string {
	return fmt.Sprintf("%s%c%c", prefix, 'a'+n/26, 'a'+n%26)
}
