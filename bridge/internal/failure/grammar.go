package failure

// A subject and what is said of it may stand apart. Only words that leave the subject as it is may come between,
// so "the account of this key is now banned" speaks of the account, and "the user request was terminated" not of the user.
const (
	// inSentence is one character that ends neither a sentence nor a JSON string.
	inSentence = `(?:[^.;"。；]|\.\w)`

	// attribute is a figure, an id, a bracket or a phrase such as "of your account".
	attribute = `(?: \([^()]{1,40}\)|(?: \w+)? \S*[\d@*]\S*| (?:of|for|on|in|associated|linked)\b[^.,;:"]{1,40})?`
	auxiliary = `(?: (?:is|are|was|were|has|have|got))`
	adverbs   = `(?: (?:been|now|already|\w+ly))*`

	chineseAttribute = `(?:[(（][^()（）]{1,20}[)）]|[ \w*@.]{1,40}|(?:因|由于)[^。；"]{1,20})?`
	chineseAdverbs   = `(?:已经?|被|永久|当前|目前|处于|严重)*`
)

// says matches an English subject with its predicate, with or without a verb between them.
func says(subject, predicate string) string {
	return `\b(?:` + subject + `)` + attribute + auxiliary + `?` + adverbs + ` (?:` + predicate + `)`
}

// saysInChinese matches a Chinese subject with its predicate.
func saysInChinese(subject, predicate string) string {
	return `(?:` + subject + `)` + chineseAttribute + chineseAdverbs + `(?:` + predicate + `)`
}

// near matches two wordings in one sentence, in this order.
func near(first, second string) string {
	return `(?:` + first + `)` + inSentence + `{0,40}(?:` + second + `)`
}

// both matches two wordings anywhere in a message, in either order.
func both(one, other string) string {
	return `(?:` + one + `).*(?:` + other + `)|(?:` + other + `).*(?:` + one + `)`
}
