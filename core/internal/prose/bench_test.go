package prose

import (
	"strings"
	"testing"
)

func BenchmarkLongAnswer(b *testing.B) {
	for name, sentence := range map[string]string{"en": "The parser reads each row, and keeps its fields in order. ", "zh": "解析器读取每一行，并按顺序保存各个字段。"} {
		text := strings.Repeat(sentence, 60_000/len(sentence)) + "\nLet me run the tests:"
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var answer Answer
				answer.Add(text)
				if !answer.Announces() {
					b.Fatal("it ends in an announcement")
				}
			}
		})
	}
}
