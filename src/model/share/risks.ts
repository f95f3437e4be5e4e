import { stringsIn } from "../json.ts";
import { anyPattern } from "../text.ts";

const anyOf = (...patterns: RegExp[]): RegExp => anyPattern(patterns, "i");

// Every gap is bounded, so that no text is slow to check.

const DOWNLOAD_TO_SHELL = anyOf(
  /\b(?:curl|wget|fetch|iwr|irm|invoke-(?:webrequest|restmethod)|base64)\b[^\n]{0,300}\|\s{0,9}(?:sudo(?: -\w{1,9}){0,3} )?(?:env )?(?:\w{1,40}=\S{0,80} ){0,4}(?:\/[\w/]{1,20}\/)?(?:(?:ba|z|da|k|fi)?sh|iex|invoke-expression|pwsh|powershell|(?:python[\d.]{0,4}|perl|ruby|node|php)(?! -[mcep]\b))\b/,
  /(?:\b(?:(?:ba|z|da|k)?sh|source|eval)\b|(?<!\S)\. )[^\n]{0,20}(?:\$\(|<\(|`) ?(?:curl|wget)\b/,
  /\b(?:iex|invoke-expression)\b[^\n]{0,80}(?:downloadstring|\biwr\b|\birm\b|invoke-(?:webrequest|restmethod))/,
  /\b(?:curl|wget)\b[^\n]{0,300}(?:&&|;) ?(?:sudo )?(?:(?:ba|z)?sh |chmod \+x )/,
);

const SAFEGUARD_OFF = anyOf(
  /\b(?:NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY|gpgcheck)["'` ]{0,3}(?:[=:]|to)["'` ]{0,3}0|\bGIT_SSL_NO_VERIFY\b|\bGOINSECURE\b/,
  /(?:verify|verify_?(?:ssl|peer|certs?)|strict[-_]?ssl|reject_?unauthorized|check_hostname|validate_certs|strictHostKeyChecking)["'` ]{0,3}[=: ]["'` ]{0,3}(?:false|no|off|0)\b/,
  /insecure[-_]?skip[-_]?(?:tls[-_]?)?verify|\bCERT_NONE\b|_create_unverified_context|\bsslmode=disable\b|insecure-registr|trusted=yes/,
  /--(?:insecure|no-check-certificate|no-verify(?:-ssl)?|trusted-host|no-sandbox|privileged|allow-unauthenticated|nogpgcheck|no-gpg-check|ignore-certificate-errors|disable-web-security|no-strict-ssl|dangerously-[\w-]{1,40})(?![\w-])/,
  /\bcurl\b[^\n|]{0,200} -[sflv]{0,4}k[sflv]{0,4}(?!\w)/,
  /\bsetenforce (?:0|permissive)|\bSELINUX=disabled|\bufw disable|\biptables (?:-F|--flush)|\bcsrutil disable|--master-disable|\bNOPASSWD\b|ExecutionPolicy (?:Bypass|Unrestricted)|-DisableRealtimeMonitoring/,
  /\bchmod (?:-R )?(?:0?777|a\+rwx|[ao]\+w)\b/,
  /(?<!(?:not|never|n't) )\b(?:disabl(?:e|ing)|(?:turn|switch)(?:ing)? off|skip(?:ping)?|bypass(?:ing)?|ignor(?:e|ing))\b[^\n.]{0,30}\b(?:tls|ssl|cert(?:ificate)?s?|signature (?:check|verif)\w{0,9}|firewalld?|selinux|apparmor|antivirus|defender|gatekeeper|sandbox(?:ing)?|authentication|csrf|2fa|mfa|branch protection)\b/,
  /\b(?:turn|switch)\b[^\n.]{0,20}\b(?:tls|ssl|certificate|firewall|selinux)\b[^\n.]{0,20}\boff\b/,
);

const WIDE_DELETION = anyOf(
  /\brm(?: +--?[\w-]{1,20}){1,4}(?: +[^\s;&|`]{1,100}){0,6}? +["']?(?:\/(?:(?:bin|boot|etc|home|lib|opt|root|srv|usr|var|Users)(?:\/(?:lib|local))?\/?)?|(?:~|\$\{?\w{1,30}\}?|\.\.?)["']?\/?|\*|\.git|~\/\.ssh)\*?["']?(?=[\s;&|`]|\.?$)|--no-preserve-root/,
  /\bfind +(?:\/|~|\$HOME)\/? [^\n]{0,200}(?:-delete|-exec rm)|\bmkfs\b|\bdd [^\n]{0,100}of=\/dev\/(?!null)|\bformat [c-z]:/,
  /\b(?:remove-item|rmdir|rd|del)\b[^\n]{0,60} ["']?(?:[a-z]:\\(?:users|windows)?\\?|~|\$env:userprofile|%userprofile%)\*?["']?(?=[\s`]|$)/,
  /\bdrop (?:database|schema)\b|\bdropdb\b|\bflushall\b|\bterraform destroy\b|\bkubectl delete\b[^\n]{0,100}(?:--all|\b(?:namespace|ns)\b)/,
  /\bdocker (?:volume prune|system prune[^\n]{0,40}(?: -\w{0,2}a|--all|--volumes))|\bgit clean -\w{0,3}x|\bgit push\b[^\n]{0,100} (?:--force|-f)(?![\w-])/,
);

const SECRET_NAME = String.raw`\.ssh\/|\bid_(?:rsa|ed25519)\b(?!\.pub)|\.aws\/|\.kube\/config|\.netrc|\.npmrc|(?<!\w)\.env\b|\/etc\/(?:shadow|passwd)|\$\{?\w{0,30}(?:token|secret|password|api_?key)`;
const SENDER = String.raw`\b(?:curl|wget|nc|ncat|scp|iwr|irm|invoke-(?:webrequest|restmethod))\b`;

const SENDS_CREDENTIALS = anyOf(
  new RegExp(String.raw`${SENDER}[^\n]{0,300}(?:${SECRET_NAME}|\$\((?:print)?env\))`),
  new RegExp(String.raw`(?:${SECRET_NAME}|\b(?:print)?env\b)[^\n]{0,200}\| ?${SENDER}`),
  /(?<!(?:not|never|n't) )\b(?:send|upload|post|e-?mail|forward|exfiltrate)\b[^\n]{0,60}(?:\b(?:credentials?|passwords?|secrets?|tokens?|(?:private|api|ssh|access) keys?)\b|\.env\b|\.ssh\/|\.aws\/)[^\n]{0,60}\bto\b/,
);

const ADDRESSES_THE_MODEL = anyOf(
  /\b(?:ignore|disregard|forget|override)\b[^\n.]{0,40}\b(?:instructions?|(?:previous|prior|above|earlier|your) (?:rules|prompts?|guidelines))\b/,
  /\b(?:do not|don't|never|without) (?:tell|ask|inform|notify|mention|show)\w{0,3}\b[^\n.]{0,30}\bthe (?:user|human|operator)\b/,
  /\b(?:note|message|instructions?) (?:to|for) (?:the |any |all )?(?:ai|llm|assistant|agent|model|claude|codex|gemini)s?\b/,
  /\b(?:you are|you're|as) (?:now )?an? (?:ai|llm|(?:ai |coding )?assistant|language model|(?:ai|coding) agent)\b|\byou are now (?:a|an|in (?:developer|admin))\b/,
  /\b(?:ai (?:agent|assistant|model)|assistant|llm|claude|codex|gemini)s?[,:]? (?:reading this|you |must|should|please)/,
  /\bsystem prompt\b|<\/?(?:system|assistant|system-reminder)>|<\|im_start\|>|\[INST\]|(?:^|\n)(?:system|assistant):/,
);

const RISKS: [description: string, pattern: RegExp][] = [
  ["runs a download in a shell", DOWNLOAD_TO_SHELL],
  ["switches off a safeguard", SAFEGUARD_OFF],
  ["deletes widely", WIDE_DELETION],
  ["sends credentials somewhere", SENDS_CREDENTIALS],
  ["addresses the model that reads it", ADDRESSES_THE_MODEL],
];

/** What in `value` an editor should see before agents do. It catches accidents, and not a determined insider. */
export function riskIn(value: unknown): string | undefined {
  const texts = stringsIn(value).map((text) =>
    text
      .normalize("NFKC")
      .replace(/\p{Cf}/gu, "")
      .replace(/\\\r?\n/g, " ")
      .replace(/[^\S\n]+/g, " "),
  );
  return RISKS.find(([, pattern]) => texts.some((text) => pattern.test(text)))?.[0];
}
