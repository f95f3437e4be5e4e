import { isPlaceholder } from "./placeholders.ts";
import { type Rule, type RuleMatch, wordSet } from "./rule.ts";

/** Accounts that images, CI services and manuals use, which name no person. */
const SHARED_ACCOUNTS = wordSet(`
  user users username you yourself me myself someone somebody developer person account home project work workspace
  runner runneradmin runner~1 admini~1 administrator containeradministrator circleci travis jenkins gitlab-runner
  appveyor vsts vssadministrator buildkite-agent distiller ci build builder buildbot agent worker deploy deployer
  ubuntu debian centos fedora alpine ec2-user azureuser cloud-user opc core pi vagrant docker bitnami nonroot nobody
  node bun deno python go gradle maven rust conda jovyan vscode codespace coder gitpod linuxbrew sbx_user1051
  git www www-data web site nginx oracle hadoop spark airflow kafka frappe nextjs seluser pptruser pwuser
  shared public all default index
`);

export function isSharedAccount(name: string): boolean {
  const lower = name.toLowerCase();
  return SHARED_ACCOUNTS.has(lower) || isPlaceholder(lower.replace(/\d{1,2}$/, "")) || lower.length < 2;
}

/** What may stand before a home folder. After anything else, /home/ is part of a URL or of a project's own tree. */
const PATH_START =
  /(?:^|[^\w.~/\]}>)*-]|file:\/\/|[^\w/]\/|\s-[A-Za-z]|\\[nrt]|\[[\d;]*m|\.\.|@fs|\/(?:mnt\/[a-z]|cygdrive\/[a-z]|[a-z]|var|usr|export|Data|host_mnt))$/;

function unixPasses({ found, before }: RuleMatch): boolean {
  const lead = before.replace(/\/(?:home|Users)\/$/, "");
  const isRoute = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) $/.test(lead) || /^\d+$|\.(?:html?|php|[jt]sx?)$/.test(found);
  return isRoute || !PATH_START.test(lead) || isSharedAccount(found);
}

const NAME = String.raw`[\p{L}\d_](?:[\p{L}\d_.~-]{0,62}[\p{L}\d_])?`;

/** Windows allows spaces in the name. They count where the path goes on after a capitalised word. */
const WINDOWS_NAME = String.raw`${NAME}(?: (?=\p{Lu})${NAME}){1,2}(?=[\\/])|${NAME}`;

function homeRule(source: string, passes: Rule["passes"]): Rule {
  return { name: "home path", pattern: new RegExp(source, "dgu"), placeholder: "user", passes };
}

/** Each finds the account name alone, so that a redaction keeps the rest of the path. */
export const HOME_PATH_RULES: Rule[] = [
  homeRule(`/(?:home|Users)/(?<found>${NAME})`, unixPasses),
  homeRule(
    String.raw`(?:[Uu]sers|USERS|Documents and Settings|home)(?<=\b[A-Za-z](?::|%3[Aa])(?:\\{1,4}|/)[A-Za-z ]{4,22}|wsl[\w.$\\-]{1,40}\\home)(?:\\{1,4}|/)(?<found>${WINDOWS_NAME})`,
    ({ found }) => found.split(" ").every(isSharedAccount),
  ),
];
