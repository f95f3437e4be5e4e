import { expect } from "vitest";
import { type Proof, prove } from "../support/content/prove.ts";

const BUILD = "rustc --edition 2021 main.rs";
const RUN = `${BUILD} -A warnings; ./main`;

function main(p: Proof, body: string, items = "") {
  p.write({ "main.rs": `${items}\nfn main() {\n${body}\n}\n` });
}

prove("rust", ["rustc --version", "cc --version"], {
  "rust-e0382-moved-value": async (p) => {
    const call = (type: string, argument: string) =>
      main(
        p,
        `let mut items = vec![1];\nadd(${argument});\nprintln!("{items:?}");`,
        `fn add(mut list: ${type}) { list.push(2); }`,
      );
    call("Vec<i32>", "items");
    expect(await p.provoke(BUILD)).toContain("consider cloning");

    call("Vec<i32>", "items.clone()");
    expect(await p.ok(RUN)).toBe("[1]");

    main(p, "let items = vec![1];\ndrop(items);\ndrop(items);");
    await p.provoke(BUILD);

    call("&mut Vec<i32>", "&mut items");
    expect(await p.ok(RUN)).toBe("[1, 2]");
  },

  "rust-e0373-closure-outlives": async (p) => {
    const count = (work: string) => main(p, `let mut count = 0;\n${work}\nprintln!("{count}");`);
    count("std::thread::spawn(|| count += 1).join().unwrap();");
    expect(await p.provoke(BUILD)).toContain("use the `move` keyword");

    count("std::thread::spawn(move || count += 1).join().unwrap();");
    expect(await p.ok(RUN)).toBe("0");

    count("std::thread::scope(|s| { s.spawn(|| count += 1); });");
    expect(await p.ok(RUN)).toBe("1");
  },

  "rust-e0515-return-local-reference": async (p) => {
    const greet = (type: string, value: string) =>
      main(
        p,
        'println!("{}", greet("you"));',
        `fn greet(name: &str) -> ${type} {\nlet text = format!("hello {name}");\n${value}\n}`,
      );
    greet("&str", "text.as_str()");
    await p.provoke(BUILD);
    greet("&str", "&text");
    await p.provoke(BUILD);

    greet("&'static str", "&text");
    expect(await p.fails(BUILD)).toContain("E0515");
    greet("&str", "&text.clone()");
    expect(await p.fails(BUILD)).toContain("E0515");

    greet("String", "text");
    expect(await p.ok(RUN)).toBe("hello you");
  },
});
