import { negativeResult, shortenAtWord } from "../pack-text.ts";

// The little English that structure cannot replace: whether a sentence names an action, and how that went.

const VERBS = `add adjust allow append apply assign ask avoid build bump call change check choose clean clear close comment configure connect contact convert copy create
  decrease define delete deploy disable downgrade download drain drop edit empty enable ensure exclude execute export extend fetch flush force free generate give go grant
  import include increase initialize install keep kill launch limit link load lock log lower make mark merge migrate mount move name open override pass patch pin place point prefix
  prune pull purge put quit quote raise reboot reduce refresh register remove renew replace request restore retry revert roll rotate run save scale select set sign source specify split
  start stop strip supply swap switch sync toggle trust turn update upgrade use verify wait wipe wrap write`;
const BASE_FORMS = new Set(VERBS.split(/\s+/));
const NOT_GERUNDS =
  /^(?:\w*thing|during|warning|getting|having|being|seeing|following|going|according|missing|string|interesting|looking|closing|trying|working|failing)$/;

const isVerb = (word: string): boolean => BASE_FORMS.has(word) || BASE_FORMS.has(word.replace(/^(?:re-?|un)/, ""));
const IRREGULAR = new Map(Object.entries({ ran: "run", went: "go", made: "make", built: "build", gave: "give" }));

/** The plain form of a known verb: "pinned" and "pinning" give "pin". */
function baseOf(word: string): string | undefined {
  const [, prefix = "", rest = ""] = /^(re-?|un|)(.*)/.exec(word) ?? [];
  if (IRREGULAR.has(rest)) return prefix + IRREGULAR.get(rest);
  const stem = word.replace(/(?:ed|ing)$/, "");
  return [word, stem, `${stem}e`, stem.replace(/(.)\1$/, "$1"), stem.replace(/i$/, "y")].find(isVerb);
}

const isPast = (word: string): boolean =>
  /^(?:re-?|un)?(?:set|put|split)$/.test(word) || (!word.endsWith("ing") && (baseOf(word) ?? word) !== word);

const FILLER =
  "(?:(?:just|maybe|ok|simply|also|then|first|now|please|always|instead|manually|temporarily|already|even|finally|either) )*";
const ADVISES = String.raw`\byou(?:['’]ll| will| may| might)? ${FILLER}(?:can|could|should|must|need to|have to|want to|may)|\b(?:can|could|did) you(?: try(?: to)?)?|\btry(?: to)?|\b(?:is|was|be|need|needed|needs|had|sure|recommended|necessary|best) to`;
const BEFORE = {
  base: new RegExp(`(?:^|^To \\w+ (?:this|it|the \\w+) |[,:;] |(?:${ADVISES}) )${FILLER}$`, "i"),
  advisedGerund: new RegExp(String.raw`\b(?:by|try|consider|recommend|suggest|you tried|requires) ${FILLER}$`, "i"),
  gerund: new RegExp(
    String.raw`(?:^|[,:;] |\b(?:and|but|as|since|so|that|after|tried|up|(?:fix|solution|helped|worked|it)\b.{0,25} (?:is|was)) )${FILLER}$`,
    "i",
  ),
  past: new RegExp(String.raw`(?:^|\b(?:I|we)(?:['’]ve| have| had| .+ and)? )${FILLER}$`, "i"),
};
/** After these, a verb at the start of a sentence was a noun: "Build fails", "Update: …". */
const NOUN_FOLLOWS =
  /^(?:[:,]|\.\w|$| (?:is|was|are|has|does|did|will|can|of|fail\w*|hangs|stops|crashes|errors?|works|takes)\b)/;

/** A first word with an object after it is a verb, unless it is one of the few other words that can stand there. */
const OPENS_WITH_VERB =
  /^(?!(?:If|In|On|At|To|Of|For|From|With\w*|When\w*|While|Where|Wh[aoy]\w*|How|After|Before|Because|Since|Once|Until|Although|And|But|So|Or|Then|Now|Here|Not\w*|See|Maybe|Also|By|Do|Did|Can|Could|Should|Would|Will|Have|Are|Got|Same|Both|All|Often|Inside|Under|Over|Like|Even|Just|Still|Try|Please|First|Only|Yes|No|Hope|Think|Guess|Found|Given|Seen|Between|Today|Sure|Nor|Else|Other\w*) )[A-Z][a-z-]+(?<![^s]s|ed|ing|ly) (?:the|an?|it|your|all|them)\b(?!-)/;

export interface Action {
  /** Where it starts in its sentence. */
  index: number;
  /** It tells the reader what to do, and not what someone did. */
  isAdvice: boolean;
}

export function actionIn(sentence: string): Action | undefined {
  const text = sentence.slice(0, 600).replace(/`[^`]*`|"[^"]*"/g, (span) => "#".repeat(span.length));
  for (const { 0: found, index } of text.matchAll(/(?<![\w./-])[A-Za-z][a-z-]+(?![\w/])/g)) {
    const word = found.toLowerCase();
    const follows = (before: RegExp): boolean => before.test(text.slice(Math.max(0, index - 60), index));
    if (follows(/\b(?:not|never)(?: \w+){1,3} to $/)) continue;
    const isNoun =
      NOUN_FOLLOWS.test(text.slice(index + found.length)) && !(index === 0 && /^(?:run|use|try):?$/i.test(text));
    const isCommand = isVerb(word) || /^try #/i.test(text.slice(index)) || (index === 0 && OPENS_WITH_VERB.test(text));
    if (isCommand && !isNoun && follows(BEFORE.base)) return { index, isAdvice: true };
    if (/^(?:with|using|via)$/.test(word) && follows(/\b(?:fixed|solved|resolved)(?: it| this)? $/i))
      return { index, isAdvice: false };
    const isGerund = /^.{2,}ing$/.test(word) && !NOT_GERUNDS.test(word);
    if (isGerund && (follows(BEFORE.advisedGerund) || (index === 0 && /\bshould\b(?! be)|\bis enough\b/.test(text))))
      return { index, isAdvice: !/\bcaused by|\b(?:I|[Ww]e were)\b/.test(text) };
    if ((isGerund && follows(BEFORE.gerund)) || ((isPast(word) || (isVerb(word) && index > 0)) && follows(BEFORE.past)))
      return { index, isAdvice: false };
  }
  return undefined;
}

const NOT = "(?:(?:did|does|do|has|have|is|was) ?n[o'’]?t|never)";
const FAILED = new RegExp(
  String.raw`${NOT} (?:seem to )?(?:help|fix|solve|resolve|work|change a(?:ny| )thing|make (?:a|any) difference)|\bno (?:effect|luck|difference|change|success|help|avail|joy|dice|use)\b|\b(?:none of|neither|nothing)\b[^.]{0,40}\b(?:help|work|fix|change)|without (?:any )?(?:success|luck)|\bsame (?:error|result|problem|issue|thing|crash|failure|message|behaviou?r|way|outcome|output|exception)|(?:\b(?:but|yet|though|however)\b.{0,40}\b(?:keeps? \w+ing|continues?|as before|anyway|regardless|the same|the (?:\w+ )?(?:error|problem)(?!.*(?:gone|away|disappear)))\b)|\beven after\b|\b(?:still|also) (?:\w+ ){0,2}(?:fail|crash|hang|block|denied|broken|happen|occur|get|see|there|throw|show|appear|the same|not|no\b)|\b(?:persist|remain)(?:s|ed)?\b(?! \w{5})|\bmade it worse|\b(?:comes|came) back|\bunchanged`,
  "i",
);
const FIXED =
  /\bwork-?around\b|\bwork(?:ed|ing)? around\b|\b(?:fix(?:es|ed)|solve[sd]|resolve[sd]|cure[sd]|helped|helps)\b(?! (?:in|on) v?\d)|\b(?:fix|solve|resolve) (?:it|this|that|the \w+) by\b|\b(?:did|does) the trick|\btook care of|\b(?:go|goes|went) away|\b(?:is|was) gone\b|\bdisappear|\b(?:got|gets?) (?:rid of|past|around)\b|\bwhat worked\b|(?:\band|\bnow|\bafter .+) (?:it|everything|the \w+) (?:now )?(?:builds|compiles|passes|succeeds|works|(?:runs|starts) fine)(?: now| again| fine)?\W*$|\bthe (?:fix|solution)\b.{0,12} (?:is|was)\b|^(?:for now|in the meantime|until then)\b|\b(?:ma[kd]es? it work|got it working|work(?:s|ed|ing)? (?:again|now|for (?:me|us))|now (?:it )?works)/i;
const UNSURE =
  /\?$|\b(?:no|any|not a|without a) (?:\w+ )?work-?around|\b(?:expect\w*|how to|cannot|can['’]t|unable|would|might|maybe|perhaps|hopefully|will be|should be)\b/i;

export const advises = (sentence: string): boolean => actionIn(sentence)?.isAdvice === true && !FAILED.test(sentence);

/** Text in another language, where no verb can be told. */
export const isForeign = (text: string): boolean =>
  text.length > 15 && !/\b(?:the|a|is|are|was|to|of|on|and|or|not|this|it|for|you|when|with|by|see)\b/i.test(text);

export const saysItFailed = (sentence: string): boolean => FAILED.test(sentence);

/** In a report, "works" tells of some other case. In a reply, it tells of a fix. */
export const saysItWorked = (sentence: string, isReply: boolean): boolean =>
  (FIXED.test(sentence) ||
    (isReply &&
      /\bwork(?:s|ed)\b|that (?:was|did) it|all good|sorted|funktioniert|funcion[aó]|解决了|可以了/i.test(sentence))) &&
  !UNSURE.test(sentence) &&
  !FAILED.test(sentence);

/** A reporter's yes, thanks or relief, with no question or promise to try. */
export const agrees = (reply: string): boolean =>
  /\b(?:thanks?|thx|cheers|perfect|great|awesome|brilliant|confirmed|you were right|that was (?:it|the)|(?:fine|good|green) (?:now|again)|danke|merci|gracias)\b|👍|🎉|谢谢/i.test(
    reply,
  ) && !/\?|\b(?:will|but|try|later|already|unfortunately|here|for \w+ing)\b|['’]ll/i.test(reply);

const VERDICT =
  /(?<=.{10}),? (?:(?:and|which|that|this|it|now|has|seems to|should|also|then|everything) )*(?:(?:fix(?:es|ed)?|solve[sd]?|resolve[sd]?|cure[sd]|gets rid of) (?:it|this|that|the|my)\b|works\b|worked|help(?:s|ed|$)|is enough|did the trick|took care|got \w+ working|ma[kd]es? (?:it|the|every)|do$|is an? (?:\w+ )?workaround|the \w+ (?:went away|is gone|passes)|(?<=everything |it )(?:builds|compiles)|if you\b|by either$).*/;

/** The action of a sentence as a command, without its lead-in, its asides and its verdict. "It" may be named `earlier`. */
export function titleOfAction(sentence: string, earlier = ""): string {
  const action = actionIn(sentence);
  const index = action?.index ?? 0;
  const subject = `${earlier}\n${sentence.slice(0, index)}`
    .match(/`[^`]+`|(?<=[a-z] )[A-Z][\w.-]*\w|^(?!It|Th|Wh)[A-Z]\w+(?= (?:is|was) )/gm)
    ?.at(-1);
  const bare = sentence
    .slice(index)
    .replace(/^(?:with|using|via) /, "Use ")
    .replace(/^(\w+)(?: it\b| that(?= back)|(?= to v?\d))/, (both, verb) => (subject ? `${verb} ${subject}` : both))
    .replace(/\[([^[\]]+)\]\([^()]*\)/g, "$1")
    .replace(/ \([^()]*\)|[.:!?。]$/g, "")
    .replace(VERDICT, "")
    .replace(/(?:^|(?<= and | then ))[\w-]+(?= )/g, (word) => (action && baseOf(word.toLowerCase())) || word);
  const clause =
    bare.length > 120 && /^(.{40,120}?)(?:[:;,] | — | (?:so that|because|describing|which) )/.exec(bare)?.[1];
  const title = shortenAtWord(clause || bare, 120);
  return action ? title.charAt(0).toUpperCase() + title.slice(1) : title;
}

/** An entry of the negative results. It splits "tried X, but Y" where Y tells how it went. */
export function attemptEntry(text: string): string {
  const bare = text.replace(
    /^(?:(?:I|We)(?:['’]ve| have)? )?(?:also |already |even )*tried:? (?!to |it |that |this )/i,
    "",
  );
  const cuts = [
    ...bare.matchAll(
      /,? (?:but|however,?|yet|though|and it|which) |: | (?:[—–→-]|->|=>|--) |; |\. | \((?=[^()]*\)\.?$)/g,
    ),
  ];
  const cut = cuts.slice(0, 20).find(({ index }) => {
    const before = bare.slice(0, index);
    const isInsideSpan = (before.match(/[`()]/g)?.length ?? 0) % 2 === 1;
    return index > 8 && !isInsideSpan && !FAILED.test(before) && FAILED.test(bare.slice(index));
  });
  const result = cut ? bare.slice(cut.index + cut[0].length) : "";
  const attempt = bare.slice(0, cut?.index).replace(/^[a-z](?=[a-z]+(?:ing|ed) )/, (first) => first.toUpperCase());
  return negativeResult(attempt, cut?.[0] === " (" ? result.replace(/\)\.?$/, "") : result);
}
