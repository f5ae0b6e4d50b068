package telnet_test

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// TestReplayedClients plays each client's side of the negotiation, and checks
// every byte of the server's.
func TestReplayedClients(t *testing.T) {
	type turn struct{ sent, answer string }
	size := func(width string) string { return will + naws + sb + naws + "\x00" + width + "\x00\x18" + se }
	s := start(t)
	for _, replay := range []struct {
		name  string
		turns []turn
		typed []string // the command "xquote look"
		want  mud.Terminal
	}{
		{"Mudlet", []turn{
			{will + ttype + size("\x64") + do + endOfRecord, askType + eor},
			{typeIs("MUDLET"), askType + extras},
			{typeIs("ANSI-TRUECOLOR") + do + charset + dont + mssp + do + gmcp, askType + askUTF8},
			{sb + gmcp + `Core.Hello { "client": "Mudlet", "version": "4.18.5" }` + se, ""},
			{sb + gmcp + `Core.Supports.Set [ "Char 1", "Room 1" ]` + se, ""},
			{typeIs("MTTS 2349") + sb + charset + "\x02UTF-8" + se, ""},
		}, []string{"xquote look\r\n"}, mud.Terminal{Colors: 1 << 24, Width: 100, Unicode: true, Data: true}},

		{"MudletReading", []turn{
			{will + ttype, askType},
			{typeIs("MUDLET"), askType + extras},
			{typeIs("ANSI-TRUECOLOR"), askType},
			{typeIs("MTTS 2409"), ""},
		}, []string{"xquote look\r\n"}, mud.Terminal{Colors: 1 << 24, ScreenReader: true}},

		{"MUSHclient", []turn{
			{will + ttype + wont + naws + dont + endOfRecord, askType + ga},
			{typeIs("mushclient"), askType + extras},
			{typeIs("ANSI") + do + charset + dont + mssp + dont + gmcp, askType + askUTF8},
			{typeIs("MTTS 265") + sb + charset + "\x03" + se, ""},
		}, []string{"xquote look\r\n"}, mud.Terminal{Colors: 1 << 24}},

		{"WindowsTelnet", []turn{
			{will + ttype + size("\x78") + dont + endOfRecord, askType + ga},
			{typeIs("ANSI"), ""}, // a second question is reported to hang it
		}, strings.Split("xquote lok\bok\r\n", ""), mud.Terminal{Colors: 16, Width: 120}},

		{"PuTTY", []turn{
			{will + naws + will + "\x20" + will + ttype + will + "\x27" + do + echo + will + sga + do + sga,
				dont + "\x20" + askType + dont + "\x27" + wont + echo + do + sga + wont + sga},
			{sb + naws + "\x00\x50\x00\x18" + se + dont + endOfRecord + will + "\x24" + typeIs("XTERM"), dont + "\x24" + askType + ga},
			{typeIs("XTERM"), ""},
		}, []string{"oops\xff\xf8", "xquote look\r\n"}, mud.Terminal{Colors: 16, Width: 80}},
	} {
		t.Run(replay.name, func(t *testing.T) {
			c := connect(t, s)
			for _, turn := range replay.turns {
				c.exchange(turn.sent, turn.answer)
			}
			contains(t, c.answer(replay.name+"\r\n"), will+echo)
			got := c.answer(do+echo+mudtest.Password+"\r\n") + c.answer(mudtest.Password+"\r\n")
			count(t, got, wont+echo, 1)
			count(t, got, warning, 0)
			c.send(replay.typed...)
			c.expect("\"look\"\r\n> ")
			c.wantTerminal(replay.want)
		})
	}
}

func TestTerminalTypes(t *testing.T) {
	s := start(t)
	s.Join("alice").Close()
	for types, colors := range map[string]int{
		"xterm-256color": 256, "XTERM-DIRECT": 1 << 24, "LINUX": 16, "XTERM-KITTY": 256,
		"UNKNOWN": 0, "DUMB": 0, "VT100": 0, "": 0, "XTERM-MONO": 0,
		"XTERM-256COLOR,XTERM,VT100": 256, "TINYFUGUE,ANSI-ATTR,ANSI": 16, "SOMEMUD,DUMB": 0,
		"TINTIN++,XTERM-256COLOR,MTTS 0": 0, "TINTIN++,XTERM-256COLOR,MTTS nonsense": 256,
	} {
		t.Run(types, func(t *testing.T) {
			c := connect(t, s)
			for name := range strings.SplitSeq(types, ",") {
				c.send(typeIs(name))
			}
			c.do("alice\r\n" + mudtest.Password)
			c.wantTerminal(mud.Terminal{Colors: colors})
		})
	}
}

func TestOtherOptionsAreRefusedAndRefusalsAreNotAnswered(t *testing.T) {
	c := connect(t, start(t))
	c.exchange(do+mccp+do+sga+will+echo, wont+mccp+wont+sga+dont+echo)
	c.exchange(dont+mccp+wont+sga+dont+echo+dont+timingMark+wont+ttype+wont+naws+dont+endOfRecord+wont+formFeed, ga)
}

func TestRepeatedRequestsGetBoundedAnswers(t *testing.T) {
	s := start(t)
	for name, request := range map[string]string{
		"refused":       do + mccp,
		"status":        do + mssp + dont + mssp,
		"terminal type": will + ttype + typeIs("A") + typeIs("MUDLET") + wont + ttype,
		"charset":       do + charset + sb + charset + "\x01;UTF-8" + se + dont + charset,
		"echo":          do + echo,
	} {
		t.Run(name, func(t *testing.T) {
			c, burst := connect(t, s), strings.Repeat(request, 1000)
			if got := c.answer(burst); len(got) == 0 || len(got) > 4096 {
				t.Errorf("the first thousand got %d bytes", len(got))
			}
			c.exchange(burst, "")
		})
	}
}

func TestCharset(t *testing.T) {
	s := start(t)
	message := func(payload string) string { return sb + charset + payload + se }
	c := join(t, s, "alice", "")
	c.exchange(message("\x02UTF-8"), "") // the option is off
	c.exchange(do+charset, will+charset+askUTF8)
	c.exchange(message("\x01 UTF-8"), message("\x03")) // crossed with the server's
	c.exchange(message("\x04\x01table"), message("\x05"))
	for _, list := range []string{"", ";", ";KOI8-R;UTF-88", "[TTABLE]"} {
		c.exchange(message("\x01"+list), message("\x03"))
	}
	c.wantTerminal(mud.Terminal{})
	c.exchange(message("\x01[TTABLE]\x01 KOI8-R utf-8"), message("\x02utf-8"))
	c.wantTerminal(mud.Terminal{Unicode: true})

	c = join(t, s, "bob", typeIs("MTTS 9")+do+charset+message("\x02UTF-8"))
	c.wantTerminal(mud.Terminal{Colors: 256, Unicode: true})
}

func TestAClientThatOffersCharsetMayAsk(t *testing.T) {
	s := start(t)
	for name, list := range map[string]string{"alice": ";UTF-8", "bob": "[TTABLE ]\x01;KOI8-R;UTF-8"} {
		c := join(t, s, name, "")
		c.exchange(will+charset, do+charset) // which gives the server no right to ask
		c.exchange(sb+charset+"\x02UTF-8"+se, "")
		c.wantTerminal(mud.Terminal{})
		c.exchange(sb+charset+"\x01"+list+se, sb+charset+"\x02UTF-8"+se)
		c.wantTerminal(mud.Terminal{Unicode: true})
		c.exchange(wont+charset, dont+charset)
	}
}

func TestAreYouThere(t *testing.T) {
	c := join(t, start(t), "alice", "")
	c.exchange("xquote ha"+ayt, "\r\n[Yes]\r\n> ")
	c.exchange(ayt, "\r\n[Yes]\r\n> ")
	contains(t, c.do("lf"), `"half"`)
}

func TestMSSP(t *testing.T) {
	before := time.Now().Unix()
	s := start(t)
	s.Config.Settings["title"] = "The Snug"
	s.Restart()
	s.Join("alice")
	s.Join("bob")
	c := connect(t, s)
	c.send(do + mssp) // all that a crawler says
	c.expect(sb + mssp + "\x01")
	status := map[string]string{}
	for pair := range strings.SplitSeq(strings.TrimSuffix(c.until(se), se), "\x01") {
		name, value, _ := strings.Cut(pair, "\x02")
		status[name] = value
	}
	started, _ := strconv.ParseInt(status["UPTIME"], 10, 64)
	if status["NAME"] != "The Snug" || status["PLAYERS"] != "2" || status["PORT"] != portOf(s) || status["SSL"] != "" ||
		started < before || started > time.Now().Unix() {
		t.Errorf("got %q", status)
	}
}

func TestGMCP(t *testing.T) {
	s := start(t)
	alice, bob := s.Join("alice"), connect(t, s)
	bob.exchange(sb+gmcp+"Core.Ping"+se, "") // the option is off
	bob.exchange(typeIs("MTTS 0")+do+gmcp, extras)
	bob.exchange(sb+gmcp+"core.ping 120"+se, sb+gmcp+"Core.Ping"+se)

	_, info, _ := strings.Cut(bob.signUp("bob"), sb+gmcp+"Room.Info ")
	info, _, _ = strings.Cut(info, se)
	var room struct{ Name string }
	if err := json.Unmarshal([]byte(info), &room); err != nil || room.Name == "" {
		t.Errorf("Room.Info is %q: %v", info, err)
	}

	// Data alone leaves the prompt as it is, and a 255 in it cannot end it.
	alice.Do("xdata bob")
	bob.expect(sb + gmcp + "Game.Result {\"won\":\"\xff\xff\"}" + se)
	bob.exchange(dont+gmcp, wont+gmcp)
	count(t, bob.do("look"), "\xff", 0)
}
