package ssh

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const longestLabel = 24

func removeUsage() text.Span { return text.Usage("key remove", "NUMBER") }

func addKeyCommand(h *mud.Host, r keyring) {
	mud.On(h, r.greet)
	h.AddCommand(mud.Command{
		Name: "key", Aliases: []string{"keys"}, Args: "[add|remove]", Group: "You",
		Summary: "Log in by SSH key, with no password",
		Help: text.Doc{
			text.Table{
				{{text.Cmd("key list")}, text.Linef("List your keys")},
				{{text.Usage("key add", "[LABEL]")}, text.Linef("Attach the key that you came with")},
				{{removeUsage()}, text.Linef("Remove one, by its number, label or fingerprint")},
			},
			text.Linef("To log in as someone else, connect as the user %s. After your password changes, each key needs it once.",
				keylessUser),
		},
		Run: func(s *mud.Session, args string) error {
			word, rest := text.Cut(args)
			switch verb := strings.Join(text.Complete(word, []string{"add", "list", "remove"}), " "); {
			case word == "" || verb == "list" && rest == "":
				return r.showKeys(s)
			case verb == "add":
				return r.addKey(s, text.Clean(rest))
			case verb == "remove":
				return r.removeKey(s, rest)
			}
			return text.Refuse(text.Str("Type "), text.Cmd("key list"), text.Str(", "), text.Cmd("key add"),
				text.Str(" or "), removeUsage(), text.Str("."))
		},
	})
}

// keyUsedBy returns the key that a session came with, if it came by SSH with one.
func keyUsedBy(s *mud.Session) key {
	if c := connOf(s); c != nil {
		return c.key
	}
	return key{}
}

func (r keyring) showKeys(s *mud.Session) error {
	keys, err := r.list(s.Player())
	if err != nil {
		return err
	}
	doc := text.Doc{text.Line{text.Title.Str("Your SSH keys")}}
	if len(keys) == 0 {
		doc = text.Doc{text.Linef("You have no SSH keys.")}
	}
	for i, k := range keys {
		line := text.Linef("%d. ", i+1)
		if k.Label != "" {
			line = append(line, text.Quote.Str(k.Label), text.Str(", "))
		}
		line = append(line, text.Strf("%s, added %s", k.Type, k.Added.In(r.host.Now().Location()).Format(time.DateOnly)))
		if k.Suspended {
			line = append(line, text.Near.Str(" (needs your password once)"))
		} else if k.key == keyUsedBy(s) {
			line = append(line, text.Good.Str(" (in use)"))
		}
		doc = append(doc, line, text.Line{text.Faint.Str("   " + k.Fingerprint)})
	}
	switch used := keyUsedBy(s); {
	case used != key{} && indexOf(keys, used) < 0:
		doc = append(doc, text.Line{text.Str("Type "), text.Cmd("key add"), text.Str(" to attach the one that you came with.")})
	case len(keys) == 0:
		doc = append(doc, howToBringAKey())
	default:
		doc = append(doc, text.Line{text.Str("To remove one, type "), removeUsage(), text.Str(".")})
	}
	s.Send(doc...)
	return nil
}

func howToBringAKey() text.Line {
	return text.Line{
		text.Str("Connect by SSH with a key, and then type "), text.Code.Str("key add"),
		text.Str(". If you have none, run ssh-keygen on your own computer."),
	}
}

func (r keyring) addKey(s *mud.Session, label string) error {
	used := keyUsedBy(s)
	_, notNumber := strconv.Atoi(label)
	switch {
	case used == key{}:
		return text.Refusal{text.Linef("You did not come with an SSH key."), howToBringAKey()}
	case utf8.RuneCountInString(label) > longestLabel || notNumber == nil:
		return text.Refusef("Only the key that you came with can be added. "+
			"After add, give nothing, or a label of up to %d characters that is not a number.", longestLabel)
	}
	isNew, err := r.attach(s.Player(), connOf(s), label)
	if err != nil {
		return err
	}
	reply := "That key is attached already."
	if isNew {
		r.host.Log().Info("key attached", "player", s.Player().Name, "fingerprint", used.Fingerprint)
		reply = "Your key is attached. It will log you in from now on."
	} else if label != "" {
		reply = "That key is attached already, and has its new label."
	}
	s.Send(text.Linef("%s", reply), text.Line{text.Faint.Str(used.Fingerprint)})
	return nil
}

func (r keyring) removeKey(s *mud.Session, which string) error {
	removed, err := r.detach(s.Player(), func(keys []attachment) (int, error) {
		if number, err := strconv.Atoi(which); err == nil && number >= 1 && number <= len(keys) {
			return number - 1, nil
		}
		named := func(k attachment) bool {
			return which != "" && (strings.EqualFold(k.Label, which) || k.Fingerprint == which || k.Fingerprint == "SHA256:"+which)
		}
		if i := slices.IndexFunc(keys, named); i >= 0 && !slices.ContainsFunc(keys[i+1:], named) {
			return i, nil
		}
		return 0, text.Refuse(text.Str("Nothing was removed. Give one key's number from "), text.Cmd("key list"), text.Str("."))
	})
	if err != nil {
		return err
	}
	r.host.Log().Info("key removed", "player", s.Player().Name, "fingerprint", removed.Fingerprint)
	s.Send(text.Linef("That key is removed, and no longer logs you in."), text.Line{text.Faint.Str(removed.Fingerprint)})
	return nil
}
