// Package wire is the telnet codec (RFC 854 and 855). It turns bytes into lines
// and negotiation and back, does no I/O, and decides nothing about options.
package wire

import "bytes"

// Commands, each of which follows an IAC.
const (
	EOF  = 236 // end of input (RFC 1184), and the lowest command
	EOR  = 239 // end of record, which marks a prompt (RFC 885)
	SE   = 240
	AYT  = 246 // are you there
	EC   = 247 // erase character
	EL   = 248 // erase line
	GA   = 249 // go ahead, which marks a prompt by default
	SB   = 250
	WILL = 251
	WONT = 252
	DO   = 253
	DONT = 254
	IAC  = 255
)

// AppendSub appends a subnegotiation whose payload is the parts, joined.
func AppendSub(out []byte, option byte, parts ...[]byte) []byte {
	out = append(out, IAC, SB, option)
	for _, part := range parts {
		for _, b := range part {
			out = append(out, b)
			if b == IAC {
				out = append(out, IAC)
			}
		}
	}
	return append(out, IAC, SE)
}

// HasText reports whether out holds more than the results of [AppendSub].
func HasText(out []byte) bool {
	for bytes.HasPrefix(out, []byte{IAC, SB}) {
		end := 3
		for end+1 < len(out) && (out[end] != IAC || out[end+1] != SE) {
			if out[end] == IAC {
				end++
			}
			end++
		}
		out = out[min(end+2, len(out)):]
	}
	return len(out) > 0
}
