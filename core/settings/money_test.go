package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"unstuck/core/price"
	"unstuck/core/report"
	"unstuck/core/words"
)

func fileWith(t *testing.T, text string) *File {
	path := filepath.Join(t.TempDir(), "settings.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return Open(path)
}

func ceilingOf(s Settings) report.Money {
	return report.Money{Amount: s.BudgetDaily, Currency: s.PriceList().Currency}
}

func TestMoneyIsTakenAsPeopleTypeIt(t *testing.T) {
	for _, c := range []struct {
		key, want string
		typed     []string
	}{
		{currencyKey, "CNY", []string{"cny", "RMB", "人民币", "¥", "￥", "元", "ＣＮＹ"}},
		{currencyKey, "USD", []string{"usd", "$", "＄", "美元", "US$"}},
		{dailyKey, "20", []string{"20", "２０", "20.00", "020"}},
		{dailyKey, "¥20", []string{"¥20", "￥２０", "20元", "20 CNY", "RMB 20", "¥ 20\u3000元", "20块"}},
		{dailyKey, "$0.5", []string{"$0.5", "$.50", "0。5美元", "US $0.500"}},
		{dailyKey, "1000.5", []string{"1,000.50", "１，０００．５", "1 000.5"}},
		{dailyKey, "0", []string{"off", "None", "0", "¥0", "0.00"}},
		{pricesKey, "", []string{"", "none"}},
		{pricesKey, "or/qwen/q3.5:free=0/0/0", []string{"or/qwen/q3.5:free=0/0/0", " or / qwen/q3.5:free = 0 / 0.0 / 0 ,", "ｏｒ／qwen／q3.5：free＝０／０／０"}},
		{pricesKey, "a/b=1000/0.04/2000.5,4/d=1/2/3", []string{"a/b=1,000/.04/2,000.50,4/d=1/2/3", "a/b=1，000/0.040/2000.5； 4/d=1/2/3", "a/b=1000/0.04/2000.5\n4/d=1/2/3"}},
		{pricesKey, "中转（备）/Q[1m]=¥1/¥2/¥3", []string{"中转（备）／Q[1m]=￥1/2/3元"}},
	} {
		for _, typed := range c.typed {
			s, err := Default().With(c.key, typed)
			require.NoError(t, err, typed)
			got, _ := s.Get(c.key)
			assert.Equal(t, c.want, got, typed)
		}
	}
}

func TestWrongMoneyIsRefusedWithItsReason(t *testing.T) {
	var many strings.Builder
	for i := range maxListLength + 1 {
		fmt.Fprintf(&many, "a/%d=1/1/1,", i)
	}
	for _, c := range []struct {
		key, english, chinese string
		typed                 []string
	}{
		{currencyKey, "system, CNY or USD", "system、CNY 或 USD", []string{"EUR", ""}},
		{dailyKey, "amount of money", "的金额", []string{"", "-1", "NaN", "inf", "1e3", "1000001", "20 30", "1,5", "0,500", "€5", "HK$5", "$5元", "2k"}},
		{dailyKey, "thousands or a fraction", "千位分隔符", []string{"1.000", "¥1.500"}},
		{pricesKey, "needs three prices", "需要三个价格", []string{"a/b=1/2", "a/b=1/2/3/4", "a/b", "a/b=1,2,3", "a/b=1/2/3,c/d", "a/b=1/2/3 c/d=1/2/3"}},
		{pricesKey, "is not a price", "之间的价格", []string{"a/b=-1/2/3", "a/b=1/NaN/3", "a/b=1//3", "a/b=1,5/2/3", "a/b=1/2/" + strings.Repeat("9", 400)}},
		{pricesKey, "is not PROVIDER/MODEL", "服务商/模型", []string{"deepseek-flash=1/2/3", "/b=1/2/3", "=1/2/3", "https://h/m=1/2/3", `"a/b,c=1/2/3"`}},
		{pricesKey, `"a/b" is listed twice`, "出现了两次", []string{"a/b=1/2/3, a / b=1/2/4"}},
		{pricesKey, "some in USD", "又有 USD", []string{"a/b=¥1/2/3,c/d=1/2/$3"}},
		{pricesKey, "at most 200", "最多只能", []string{many.String()}},
	} {
		for _, typed := range c.typed {
			s, err := Default().With(c.key, typed)
			require.ErrorContains(t, err, c.english, typed)
			assert.Contains(t, words.Chinese.Explain(err), c.chinese, typed)
			assert.Equal(t, Default(), s)
		}
	}
}

func TestPricesInTheFile(t *testing.T) {
	want := []price.Entry{
		{Model: "or/q3.5:free", Price: price.Price{}},
		{Model: "a/b", Price: price.Price{Input: 1000, Cached: 0.5, Output: 3}},
	}
	for _, text := range []string{
		"prices:\n  or/q3.5:free: 0/0/0\n  a/b: 1,000 / 0.5 / 3\n",
		"Prices:\n- or/q3.5:free: 0/0/0\n- a/b: 1000／0.5／3\n",
		"prices:\n- or/q3.5:free=0/0/0\n- a/b=1,000/0.5/3\n",
		"prices: {or/q3.5:free: 0/0/0, a/b: 1000/0.5/3}\n",
		"prices：or/q3.5:free=0/0/0，a/b=1000/0.5/3\n",
	} {
		s, err := parseSettings([]byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, s.Prices, text)
	}
	for text, want := range map[string]string{
		"prices:\n  a/b: 1/2/3\n  c/d: 1/2\n":    `line 3: prices cannot be "c/d: 1/2"`,
		"prices:\n  a/b: 1/2/3\n  a/b: 1/2/4\n":  `line 3: prices cannot be "a/b: 1/2/4": "a/b" is listed twice`,
		"prices:\n  a/b:\n    input: 1\n":        "each with three prices",
		"currency: CNY\nbudget:\n  daily: $5\n":  `line 3: budget.daily cannot be "$5": it is in USD, the currency is CNY`,
		"budget:\n  daily: $5\ncurrency: CNY\n":  `line 2: budget.daily cannot be "$5": it is in USD, the currency is CNY`,
		"prices: a/b=1元/2/3\ncurrency: USD\n":    "line 1: prices cannot be",
		"prices: a/b=$1/2/3\nbudget.daily: ¥5\n": "line 1: prices cannot be",
	} {
		_, err := parseSettings([]byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAMarkedCeilingKeepsItsMeaningWhenTheLanguageChanges(t *testing.T) {
	want := report.Money{Amount: 20, Currency: report.CNY}
	f := fileWith(t, "budget:\n  daily: 20元\nlanguage: zh-CN\n")
	assert.NoError(t, f.Current().Warning())

	require.NoError(t, f.Set(map[string]string{"language": "en"}))
	assert.Equal(t, want, ceilingOf(f.Current()))
	assert.ErrorContains(t, f.Current().Warning(), "Set the currency to CNY")
	assert.Equal(t, want, ceilingOf(Open(f.path).Current()), "after a restart")

	require.NoError(t, os.WriteFile(f.path, []byte("mode: [\n"), 0o600))
	assert.Equal(t, want, ceilingOf(Open(f.path).Current()), "from the last good copy")
}

func TestSetNeverTakesAnAmountInTheOtherCurrency(t *testing.T) {
	f := fileWith(t, "language: en\n")
	set := func(key, value string) error { return f.Set(map[string]string{key: value}) }
	assert.ErrorContains(t, set("Budget.Daily", "¥20"), "Set the currency to CNY, or give the amount in USD")
	assert.ErrorContains(t, set(pricesKey, "a/b=1元/2/3"), "it is in CNY")
	assert.Zero(t, f.Current().BudgetDaily)

	require.NoError(t, set(dailyKey, "$5"))
	require.NoError(t, set(pricesKey, "a/b=1/2/3"))
	raw, err := Read(f.path)
	require.NoError(t, err)
	assert.NotContains(t, string(raw), currencyKey)
	assert.ErrorContains(t, set(currencyKey, "rmb"), `budget.daily is "$5", and nothing is converted`)

	require.NoError(t, set(dailyKey, "5"))
	before := f.Current()
	require.NoError(t, set(currencyKey, "rmb"))
	assert.ErrorContains(t, f.Current().Unconverted(before), "now mean CNY")
	require.NoError(t, set(dailyKey, "¥20"))
	got, _ := f.Current().Get(dailyKey)
	assert.Equal(t, "20", got)
	assert.NoError(t, f.Problem())
}

func TestWhatGetGivesOfMoneyWithAndTheFileTakeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		in := rapid.SampledFrom([]report.Currency{report.CNY, report.USD}).Draw(t, "currency")
		amount := func() string {
			sign := rapid.SampledFrom([]string{"", in.Sign(), string(in) + " "}).Draw(t, "sign")
			return sign + rapid.StringMatching(`([0-9]{1,6}|[1-9],[0-9]{3})(\.[0-9]{0,11}[1-9])?`).Draw(t, "amount")
		}
		var items []string
		models := rapid.StringMatching(`[a-z0-9中*&#@-]{1,6}/[a-zA-Z0-9]([a-z0-9/:.#转 -]{0,8}[a-z:])?(\[1m\])?`)
		for _, model := range rapid.SliceOfNDistinct(models, 0, 5, rapid.ID).Draw(t, "models") {
			items = append(items, model+"="+amount()+"/"+amount()+"/"+amount())
		}
		s, again := Default(), Default()
		changes := map[string]string{}
		for _, typed := range [][2]string{
			{currencyKey, rapid.SampledFrom([]string{"system", string(in)}).Draw(t, "setting")},
			{dailyKey, amount()}, {pricesKey, strings.Join(items, ", ")},
		} {
			var err error
			s, err = s.With(typed[0], typed[1])
			require.NoError(t, err)
			changes[typed[0]], _ = s.Get(typed[0])
			again, err = again.With(typed[0], changes[typed[0]])
			require.NoError(t, err)
		}
		require.Len(t, s.Prices, len(items))
		raw, err := edit([]byte("version: 1\n"), changes)
		require.NoError(t, err)
		saved, err := parseSettings(raw)
		require.NoError(t, err)
		for _, back := range []Settings{again, saved} {
			assert.Equal(t, s.PriceList(), back.PriceList())
			assert.Equal(t, ceilingOf(s), ceilingOf(back))
		}
	})
}
