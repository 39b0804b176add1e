// How runtimes, databases and SDKs word their errors. A finding that rests on these alone is a warning.

/** A frame or a heading of a trace from Node, Python, the JVM, .NET, Go, Ruby, Rust or PHP. */
export const STACK_FRAME = new RegExp(
  [
    String.raw`(?<=(?:\n|\\n)(?:[ \t]{1,8}|\\t))at [^\n]{1,300}?(?::\d+:\d+|\.(?:java|kt|scala):\d+\)|:line \d+)`,
    String.raw`Traceback \(most recent call last\)|File \\?"[^\n"]{1,300}", line \d+, in `,
    String.raw`goroutine \d+ \[|\.rb:\d+:in |stack backtrace:|#\d+ \S{1,300}\.php\(\d+\)`,
  ].join('|'),
);

/** All that Python's SDKs say of an exception whose text they hide. */
export const HIDDEN_EXCEPTION = /^Error (?:executing|calling) tool '?[\w.-]{1,128}'?$/;

/** What a language's runtime says of a slip in the code, whatever the input was meant to be. */
export const SLIP = new RegExp(
  [
    // The names of exceptions.
    String.raw`\b(?:Type|Reference|Key|Index|Attribute|Name|ZeroDivision|UnboundLocal|Recursion|Unicode\w+code|NoMethod)Error\b(?!: (?:fetch failed|Invalid URL))`,
    // JavaScript.
    String.raw`Cannot (?:read|set|destructure|convert) (?:propert|undefined)|\bis not (?:a function|iterable|defined)\b|Invalid (?:array|string) length|Invalid (?:time|count) value|Maximum call stack|Reduce of empty array|serialize a BigInt|circular structure|Received undefined\b`,
    // Python.
    String.raw`'\w+' object (?:has no attribute|is not \w+|cannot be)|\b(?:list|string|tuple) index out of range|unsupported operand type|not supported between instances|can only concatenate|(?:arg is an|argument is|from) empty\b|cannot access local variable|values to unpack|is not JSON serializable|codec can't (?:en|de)code|unexpected keyword argument|required positional argument|indices must be integers|can't (?:compare|subtract) offset-naive|range\(\) arg 3|dictionary changed size`,
    // FastMCP gives an exception's text without its name, or hides both. A KeyError's text is only the key.
    String.raw`(?<=^Error (?:(?:executing|calling) tool|rendering prompt|reading resource) \S{1,200}: )(?:'[^'\n]{0,80}'|-?\d+|(?:float |integer )?(?:division|modulo)[\w ]* by zero)$`,
    HIDDEN_EXCEPTION.source,
    // The JVM, .NET, Go, Rust and Ruby.
    String.raw`NullPointerException|IndexOutOfBounds|ClassCastException|NullReferenceException|Object reference not set|nil pointer dereference|index out of range \[|interface conversion:|panicked at|called .\w+::unwrap\(\)|undefined method .`,
  ].join('|'),
);

export const DATABASE_ERROR =
  /\bSQLITE_[A-Z]+|sqlite3\.\w+|\b(?:Operational|Integrity|Programming)Error\b|unrecognized token: |near \\?"[^"\n]{0,80}": syntax error|syntax error at or near|unterminated quoted string|error in your SQL syntax|SQLSTATE|\bORA-\d{5}|no such column|constraint failed|violates [\w -]{1,40} constraint|Incorrect number of bindings|fts5: /;

export const PATTERN_ERROR =
  /Invalid regular expression: \/|(?:unterminated (?:character set|subpattern)|nothing to repeat|unbalanced parenthesis) at position|error parsing regexp|PatternSyntaxException/;

export const NUMBER_ERROR =
  /invalid literal for int\(\)|could not convert string to float|NumberFormatException|strconv\.\w+: parsing/;

/** What a database or a parser says. It is a fair answer where the caller wrote the query or the pattern. */
export const PARSER_ERROR = new RegExp(
  [DATABASE_ERROR.source, PATTERN_ERROR.source, NUMBER_ERROR.source, 'time data .{0,80} does not match format'].join(
    '|',
  ),
);

/** What a missing value turns into when it is put in a text. */
export const GARBAGE =
  /\[object (?:Object|Promise)\]|\bInvalid Date\b|(?<![\w'"`]|\b(?:is|or|of|and|a|as) )(?:NaN|undefined)(?![\w'"`]| (?:behaviou?r|variable|reference|symbol|values?)\b)|(?<=": ?"|^)(?:NaN|nan|undefined)(?="|$)|(?<=[:=] [$€£]?|^)-?(?:Infinity|inf|nan)(?=[%\n]|\.?$)|<(?:coroutine |generator )?[\w. ]{0,80}object (?:[\w.<>]+ )?at 0x[\da-f]+>|%!\w\(\w+/;

/** The official SDKs check a tool's result themselves, and send this error in place of one that does not fit. */
export const WITHHELD_BY_SDK =
  /^(?:MCP error -\d+: |Error (?:executing|calling) tool \S+ )?(?:Output validation error|\d+ validation errors? for \w+Output\b)/;
