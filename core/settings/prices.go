package settings

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"unstuck/core/price"
	"unstuck/core/report"
	"unstuck/core/words"
)

const pricesKey = "prices"

var errPriceForm = words.Error("error.settings.price.form")

func prices() codec {
	return codec{
		allowed: words.Error("allowed.prices", "Limit", maxListLength),
		split:   splitPrices,
		format:  func(s Settings) string { return formatPrices(s.Prices, s.signOf(s.marks.prices)) },
		doubt: func(text string) error {
			_, _, err := parsePrices(text)
			return err
		},
		parse: func(s *Settings, text string) bool {
			list, mark, err := parsePrices(text)
			if err == nil {
				s.Prices, s.marks.prices = list, mark
			}
			return err == nil
		},
	}
}

func formatPrices(list []price.Entry, sign string) string {
	return joinList(list, func(e price.Entry) string {
		return e.Model + "=" + sign + FormatAmount(e.Input) + "/" + sign + FormatAmount(e.Cached) + "/" + sign + FormatAmount(e.Output)
	})
}

// splitPrices leaves the comma of 1,000 alone: an item begins only where a model does.
func splitPrices(text string) (items []string) {
	text = strings.Map(func(r rune) rune {
		if isListSeparator(r) {
			return ','
		}
		return r
	}, strings.ReplaceAll(text, "＝", "="))
	for _, part := range splitRow(text) {
		if len(items) > 0 && !strings.Contains(part, "=") && strings.IndexAny(narrow(part), "0123456789") == 0 {
			items[len(items)-1] += "," + part
		} else {
			items = append(items, part)
		}
	}
	return items
}

// parsePrices also returns the currency that any of them is marked in.
func parsePrices(text string) (list []price.Entry, mark report.Currency, _ error) {
	items := splitPrices(text)
	if len(items) > maxListLength {
		return nil, "", words.Error("error.settings.price.many", "Limit", maxListLength)
	}
	for _, item := range items {
		name, numbers, _ := strings.Cut(item, "=")
		parts := strings.Split(narrow(numbers), "/")
		if len(parts) != 3 {
			return nil, "", words.Error("error.detail", "What", quote(item), "Cause", errPriceForm)
		}
		model, err := PricedModel(name)
		if err != nil {
			return nil, "", err
		}
		if slices.ContainsFunc(list, func(e price.Entry) bool { return e.Model == model }) {
			return nil, "", words.Error("error.settings.price.twice", "Model", quote(model))
		}
		var amounts [3]float64
		for i, part := range parts {
			m, err := parsePrice(part)
			if err != nil {
				return nil, "", err
			}
			if mark = cmp.Or(mark, m.Currency); m.Currency != "" && m.Currency != mark {
				return nil, "", words.Error("error.settings.price.mixed")
			}
			amounts[i] = m.Amount
		}
		list = append(list, price.Entry{Model: model, Price: price.Price{Input: amounts[0], Cached: amounts[1], Output: amounts[2]}})
	}
	return list, mark, nil
}

func parsePrice(text string) (report.Money, error) {
	m, ok := parseMoney(text)
	if !ok {
		return m, words.Error("error.settings.price.number", "Value", quote(strings.TrimSpace(text)))
	}
	return m, nil
}

// PriceIn reads one price that was typed for this currency.
func PriceIn(in report.Currency, text string) (float64, error) {
	m, err := parsePrice(text)
	if err == nil && m.Currency != "" && m.Currency != in {
		err = words.Error("error.settings.other-currency", "Marked", string(m.Currency), "Currency", string(in))
	}
	return m.Amount, err
}

// PricedModel reads the PROVIDER/MODEL of a price.
func PricedModel(text string) (string, error) {
	// In a name that is Chinese anyway, full-width forms may be its own.
	if plain := narrow(text); utf8.RuneCountInString(plain) == len(plain) {
		text = plain
	}
	model, ok := parseModel(text)
	if !ok || strings.ContainsAny(model, "=＝") || strings.ContainsFunc(model, isListSeparator) {
		return "", words.Error("error.settings.price.model", "Model", quote(strings.TrimSpace(text)))
	}
	return model, nil
}

// PriceChange returns the change that gives one model a price, or with nil takes its price away.
func (s Settings) PriceChange(model string, to *price.Price) map[string]string {
	list := slices.Clone(s.Prices)
	switch at := slices.IndexFunc(list, func(e price.Entry) bool { return e.Model == model }); {
	case at >= 0 && to != nil:
		list[at].Price = *to
	case at >= 0:
		list = slices.Delete(list, at, at+1)
	case to != nil:
		list = append(list, price.Entry{Model: model, Price: *to})
	}
	return map[string]string{pricesKey: formatPrices(list, s.signOf(s.marks.prices))}
}
