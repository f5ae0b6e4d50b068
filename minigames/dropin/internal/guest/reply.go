package guest

import (
	"reflect"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// Reply is [Encoder.Encode] for the reply to an operation. It spares reflection for those
// that each move brings, which as WebAssembly took longer to write than to work out.
func (e *Encoder) Reply(op rules.Op, r *rules.Reply) []byte {
	switch {
	case r.Error != "" || r.Refusal != nil || op != rules.OpPlay && op != rules.OpView:
		return e.Encode(r)
	case op == rules.OpPlay:
		e.out = append(e.out[:0], "{}"...)
		return e.out
	}
	e.out = append(e.out[:0], `{"View":`...)
	e.view(r.View)
	if r.Due {
		e.out = append(e.out, `"Due":true,`...)
		e.moves(r.Moves)
		e.doc(`"Doc":`, r.Doc)
	}
	e.out = shut(e.out, '}')
	return e.out
}

// These each write a value and a comma after it. Those with a key write nothing for a zero value.

// view leaves out Share and Reveal, which are a quarter of one, and are sent with the end instead.
func (e *Encoder) view(v *game.View) {
	e.out = append(e.out, '{')
	e.spans(`"Goal":`, v.Goal)
	e.doc(`"Report":`, v.Report)
	e.doc(`"Board":`, v.Board)
	e.spans(`"Status":`, v.Status)
	e.spans(`"Next":`, v.Next)
	e.number(`"Turn":`, v.Turn)
	e.words(`"Outcome":`, string(v.Outcome))
	e.number(`"Score":`, v.Score)
	e.words(`"Summary":`, v.Summary)
	if p := &v.Party; p.Due != nil || p.Out || p.Phase != 0 || p.Limit != 0 || p.Facts != nil {
		e.other(`"Party":`, reflect.ValueOf(p))
	}
	if v.Ties != nil {
		e.other(`"Ties":`, reflect.ValueOf(&v.Ties))
	}
	e.end('}')
}

func (e *Encoder) doc(key string, doc text.Doc) {
	if doc == nil {
		return
	}
	e.out = append(append(e.out, key...), '[')
	for _, block := range doc {
		switch b := block.(type) {
		case text.Line:
			e.out = append(e.out, `{"Line":`...)
			e.line(b)
			e.end('}')
		case text.Picture:
			e.picture(&b)
		default:
			e.block(reflect.ValueOf(block))
			e.out = append(e.out, ',')
		}
	}
	e.end(']')
}

func (e *Encoder) picture(p *text.Picture) {
	e.out = append(e.out, `{"Picture":{`...)
	e.rows(`"Rows":`, p.Rows)
	e.rows(`"Narrow":`, p.Narrow)
	e.rows(`"Tiles":`, p.Tiles)
	e.spans(`"Legend":`, p.Legend)
	if p.Spoken != nil {
		e.out = append(e.out, `"Spoken":[`...)
		for _, sentence := range p.Spoken {
			e.out = append(quote(e.out, sentence), ',')
		}
		e.end(']')
	}
	e.end('}')
	e.end('}')
}

func (e *Encoder) rows(key string, rows []text.Line) {
	if rows == nil {
		return
	}
	e.out = append(append(e.out, key...), '[')
	for _, row := range rows {
		e.line(row)
		e.out = append(e.out, ',')
	}
	e.end(']')
}

func (e *Encoder) moves(moves []game.Move) {
	e.out = append(e.out, `"Moves":[`...)
	for i := range moves {
		e.out = append(e.out, '{')
		e.number(`"Seat":`, moves[i].Seat)
		e.words(`"Verb":`, moves[i].Verb)
		e.words(`"Args":`, moves[i].Args)
		e.words(`"Body":`, moves[i].Body)
		e.end('}')
	}
	e.end(']')
}

func (e *Encoder) spans(key string, line text.Line) {
	if line != nil {
		e.out = append(e.out, key...)
		e.line(line)
		e.out = append(e.out, ',')
	}
}

func (e *Encoder) words(key, s string) {
	if s != "" {
		e.out = append(quote(append(e.out, key...), s), ',')
	}
}

func (e *Encoder) number(key string, n int) {
	if n != 0 {
		e.out = append(strconv.AppendInt(append(e.out, key...), int64(n), 10), ',')
	}
}

func (e *Encoder) other(key string, v reflect.Value) {
	e.out = append(e.out, key...)
	e.value(v)
	e.out = append(e.out, ',')
}

func (e *Encoder) end(bracket byte) { e.out = append(shut(e.out, bracket), ',') }
