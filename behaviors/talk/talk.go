// Package talk is say, emote, tell, chat, ignore and afk. It is a part of package
// behaviors, through which other modules reach it.
package talk

import (
	"sync"
	"time"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Speech is the event of a player addressing others: a say, an emote, a tell, a
// chat, a boast, a gift. One guard on it covers them all.
type Speech struct {
	From *mud.Session
	// To is nil for the whole room. For words that are kept to be read later, such
	// as a tell for someone who is logged out, it is From.
	To *mud.Session
	// Words is what the player wrote, if anything.
	Words string
	// Self is what the speaker sees, and Others what listeners do.
	Self, Others text.Doc
	// Chat, with no To, reaches everyone who has chat on, in place of the room.
	Chat bool
	// Circle says that it is only for a few who play together, where guests may talk.
	Circle bool
}

// Circling asks whether a player is among a few, as at a table, who hear what they
// say and emote in place of the room. A guard calls Found with what delivers it.
type Circling struct {
	From  *mud.Session
	Found func(deliver func(words string, emote bool) error)
}

// Hushing asks who must not hear a player just now, however they speak.
type Hushing struct {
	From *mud.Session
	Deaf func(listener mud.Thing)
}

// Relaying is raised before others are shown what a player did, or wrote earlier, such
// as a tell that waited. A guard's refusal leaves it out, and the player is not told.
type Relaying struct {
	Tx   *mud.Tx
	From mud.Thing
}

// Talk carries words between players. It is safe for concurrent use.
type Talk struct {
	host    *mud.Host
	rooms   *rooms.Rooms
	limit   int // characters in one speech
	mail    mailbox
	chatOff mud.Behavior[bool]
	chats   *mud.Quota
	ignored mud.Behavior[[]ignored]

	mu        sync.RWMutex
	listeners map[*mud.Session]listener // only those who differ from the zero value
	// ignoredBy is turned round from what is stored, so that a speaker whom
	// nobody ignores costs one look-up however large the audience.
	ignoredBy map[mud.Thing]map[*mud.Session]bool
}

// A listener is what is known of a player while they are logged in.
type listener struct {
	chatOff  bool
	replyTo  *mud.Player
	away     *string // the note, while they are away from the keyboard
	ignoring []ignored
}

// New is for Setup.
func New(h *mud.Host, rs *rooms.Rooms) *Talk {
	t := &Talk{
		host: h, rooms: rs, limit: h.Number("limits.speech"), mail: newMailbox(h),
		chatOff: mud.NewBehavior[bool](h, "chatoff"), chats: mud.NewQuota(h, h.Number("limits.chats_per_minute"), time.Minute),
		ignored:   mud.NewBehavior[[]ignored](h, "ignoring"),
		listeners: map[*mud.Session]listener{}, ignoredBy: map[mud.Thing]map[*mud.Session]bool{},
	}
	mud.Guard(h, refuseGuests)
	mud.Guard(h, t.noticeWalking)
	mud.Guard(h, t.seen)
	mud.Guard(h, t.offerSwitches)
	mud.On(h, t.remark)
	mud.On(h, func(e mud.LoggedIn) {
		t.deliver(e.Session)
		e.Session.Report(t.loadChat(e.Session))
		e.Session.Report(t.loadIgnored(e.Session))
	})
	mud.On(h, t.forget)
	return t
}

// Commands returns those for talking and for not hearing.
func (t *Talk) Commands() []mud.Command {
	waiting := text.Linef("  A tell for someone who is logged out waits up to %d days for them. You can leave %d each for %d players.",
		waitingDays, mostFromOne, mostAwaited)
	return append(commands.Under("Talking", []mud.Command{
		{
			Name: "say", Aliases: []string{"'"}, Args: "TEXT", Summary: "Talk to the room, or your table; 'TEXT is short for it",
			Tableside: true, Run: t.say,
		},
		{Name: "’", Aliases: []string{"‘"}, Args: "TEXT", Tableside: true, Run: t.say}, // as a phone types '
		{Name: "emote", Aliases: []string{":"}, Args: "TEXT", Summary: "Act something out: emote waves", Tableside: true, Run: t.emote},
		{Name: "tell", Args: "NAME TEXT", Summary: "Talk to one player, here or not", Help: text.Doc{waiting}, Run: t.tell},
		{Name: "reply", Args: "TEXT", Summary: "Answer the last tell", Run: t.reply},
		{Name: "chat", Args: "TEXT|on|off", Summary: "Talk to every room, or stop hearing it", Run: t.chat},
		{Name: "ignore", Args: "[NAME]", Summary: "Stop hearing someone, until you unignore them", Run: t.editIgnored("ignore", ignore)},
		{Name: "afk", Args: "[NOTE]", Summary: "Say that you are away, until you talk or walk", Run: t.afk},
	}), mud.Command{
		Name: "unignore", Args: "NAME", Help: text.Doc{text.Linef("  Hear someone again.")}, Run: t.editIgnored("unignore", unignore),
	})
}

func (t *Talk) offerSwitches(e mud.Switching) error {
	e.Add(mud.Switch{Group: "Talk", Label: "Hear chat from every room", On: !t.listener(e.Session).chatOff, TurnOn: "chat on", TurnOff: "chat off"})
	return t.host.View(func(tx *mud.Tx) error {
		list, err := t.ignoredNow(tx, e.Session)
		for _, other := range list {
			e.Add(mud.Switch{Group: "Talk", Label: "Ignore " + other.Name, On: true, TurnOn: "ignore " + other.Name, TurnOff: "unignore " + other.Name})
		}
		return err
	})
}

func (t *Talk) listener(s *mud.Session) listener {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.listeners[s]
}

// edit does nothing for a player who has logged out.
func (t *Talk) edit(s *mud.Session, change func(*listener)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.rooms.Of(s) != "" {
		l := t.listeners[s]
		change(&l)
		t.listeners[s] = l
	}
}

func (t *Talk) forget(e mud.LoggedOut) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.reindex(e.Session, t.listeners[e.Session].ignoring, nil)
	delete(t.listeners, e.Session)
}
