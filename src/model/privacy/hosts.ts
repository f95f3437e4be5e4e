import { isIPv4, isIPv6 } from "node:net";
import { type Rule, type RuleMatch, wordSet } from "./rule.ts";

const EXAMPLE_DOMAIN =
  /(?:^|\.)(?:example|(?:my|your)[a-z-]{0,12}(?:company|domain|org|host|server|site|app|project|email)|domain|company|host|server)\.|\.(?:example|test|invalid|localhost|localdomain|tld)$/i;

/** Mailboxes of a role, which error messages name, and the login of Git hosts. */
const ROLES = wordSet(`
  git hg noreply no-reply support security help info bugs abuse postmaster webmaster sales feedback contact email
  your.name your.email first.last firstname.lastname this super
`);

/** Endings that make `a@b.c` a file, a systemd unit, a version or an SSH algorithm. */
const NOT_MAIL =
  /\.(?:png|jpe?g|gif|svg|webp|[cm]?[jt]sx?|json|css|ya?ml|lock|patch|tgz|gz|zip|rb|service|socket|timer|target|slice)$|^v?\d+\.\d|^(?:openssh\.com|libssh\.org|lysator\.liu\.se)$/i;

function emailPasses({ groups, before, after }: RuleMatch): boolean {
  const { local = "", domain = "" } = groups;
  const isUrlLogin = /:\/\/[^\s/]*$/.test(before);
  const isCode = after.startsWith("(") || /\.[a-z]+[A-Z]\w*$/.test(domain);
  const isPublic = ROLES.has(local.toLowerCase()) || /^bugs?-|-(?:bugs|devel|users)$/.test(local);
  const isExample = EXAMPLE_DOMAIN.test(domain) || /^(?:user(?:name)?|you|name|someone|foo|x+)$/i.test(local);
  return isUrlLogin || isCode || isPublic || isExample || NOT_MAIL.test(domain);
}

/** The same on every machine that runs Docker, Kubernetes, minikube, QEMU or the Android emulator. */
const TOOL_ADDRESSES = wordSet(`
  172.17.0.1 172.17.0.2 172.18.0.1 192.168.65.1 192.168.65.2 192.168.65.254 192.168.49.2 192.168.99.100
  10.96.0.1 10.96.0.10 10.43.0.1 10.43.0.10 10.0.2.2 10.0.2.3 10.0.2.15 100.100.100.100
`);

const VERSION_BEFORE =
  /(?:\b(?:version|ver|release|build|driver|firmware|sdk|oracle|cudnn|tensorrt|windows)["']?[ :=(]{0,3}["']?|[=~<>]=|[A-Za-z][/_-])$/i;

function addressPasses({ found, before, after }: RuleMatch): boolean {
  const isRange = /\.(?:0|255)$/.test(found);
  const isVersion = !/^:\d/.test(after) && found.startsWith("10.") && VERSION_BEFORE.test(before);
  return !isIPv4(found) || isRange || isVersion || TOOL_ADDRESSES.has(found);
}

const TOOL_HOST = /(?:^|\.)(?:docker|containers|minikube|google|lima|orb)\.internal$|^(?:ec2|compute)\.internal$/;
const EXAMPLE_HOST =
  /^(?:my[-a-z]{2,12}|your[-a-z]*|foo|hostname|service(?:-name)?|kubernetes|kube-dns|svc|cluster)\.(?:[a-z-]+\.svc\.cluster\.|cluster\.)?[a-z]+$/;

/** First labels that make a dotted name a package, a property or a settings file. */
const CODE_ROOTS = wordSet(`
  java javax jdk sun com org io net android androidx kotlin kotlinx scala akka okhttp3 reactor dagger google
  system microsoft this self options config settings props module exports window tensorflow torch
`);

function hostPasses({ found, before, after }: RuleMatch): boolean {
  const host = found.toLowerCase();
  return TOOL_HOST.test(host) || EXAMPLE_HOST.test(host) || EXAMPLE_DOMAIN.test(host) || isCode(host, before, after);
}

function isCode(host: string, before: string, after: string): boolean {
  const usedAsHost = /(?:\/\/|@|\b(?:host|ENOTFOUND|EAI_AGAIN|lookup|resolve|ssh|ping)[:= ]{1,2}["']?)$/i.test(before);
  if (usedAsHost || /^:\d{2,5}\b/.test(after)) return false;
  if (after.startsWith("(") || /[/\\]$/.test(before) || CODE_ROOTS.has(host.split(".", 1)[0] ?? "")) return true;
  // rc.local and threading.local are no hosts, while build-7.local and db.office.local are.
  return /^[a-z]+\.local$/.test(host);
}

const LABELS = String.raw`(?:[a-z\d-]{1,63}\.){0,6}[a-z\d-]{1,63}`;
const PRIVATE_ZONE = String.raw`(?:corp|internal|intranet|intra)\.[a-z\d-]{1,63}\.(?:com|net|org|io|dev|co|de)|internal|intranet|corp|lan|local|home\.arpa|ts\.net`;

export const HOST_RULES: Rule[] = [
  {
    name: "e-mail address",
    pattern:
      /(?<![\w.+%-])(?<found>(?<local>\w[\w.+%-]{0,63})@(?<domain>(?:[A-Za-z\d-]{1,63}\.){1,6}[A-Za-z]{2,24}))(?![\w-])/dg,
    needs: /@/,
    placeholder: "user@example.com",
    passes: emailPasses,
  },
  {
    name: "private address",
    pattern:
      /(?<![\w.])(?<found>(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d{1,3}\.\d{1,3})(?!\w|\.\d)/dg,
    placeholder: "192.0.2.1",
    passes: addressPasses,
  },
  {
    name: "private address",
    pattern: /(?<![\w:])(?<found>f[cd][\da-f]{2}:[\da-f:]{2,34}[\da-f])(?![\w:])/dgi,
    placeholder: "2001:db8::1",
    passes: ({ found }) => !isIPv6(found) || /^fd00:(?:ec2)?:/i.test(found),
  },
  {
    name: "private host",
    pattern: new RegExp(String.raw`(?<![\w.-])(?<found>${LABELS}\.(?:${PRIVATE_ZONE}))(?![\w-]|\.[\w*])`, "dgi"),
    needs: new RegExp(String.raw`\.(?:${PRIVATE_ZONE})\b`, "i"),
    placeholder: "host.example.com",
    passes: hostPasses,
  },
];
