import assert from "node:assert/strict";
import { test } from "node:test";
import { objlens, save, visit } from "./harness.js";

save(
  "pets.rb",
  `module Tame; end
class Pet
  def speak
    puts "ワン"
  end
end
rex = Pet.new
rex.speak
Pet.include Tame
puts "done"
raise "oops"
`,
);
assert.throws(() => objlens("step", "pets.rb", "-o", "pets.html"), { status: 1 });

/** @param {import("playwright-core").Page} page */
const currentLine = async (page) => (await page.locator(".line[aria-current]").textContent())?.trim();

test("keys move forwards and back, with the stack and the output", () =>
  visit("pets.html", async (page) => {
    await page.locator(".line", { hasText: "rex.speak" }).click();
    await page.keyboard.press("ArrowRight");
    assert.equal(await currentLine(page), 'puts "ワン"');
    assert.match((await page.locator("#stack li").allTextContents()).join(" < "), /speak, line 4 < .*, line 8$/);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.locator("#output").textContent(), "ワン\n");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.locator("#output").textContent(), "");
    await page.keyboard.press("End");
    assert.match((await page.locator("#ending").textContent()) ?? "", /oops \(RuntimeError\)/);
  }));

test("a jump finds the next object-model event, and the nodes stay where they were", () =>
  visit("pets.html", async (page) => {
    await page.locator(".line", { hasText: "rex.speak" }).click();
    const pet = page.locator("#diagram text", { hasText: /^Pet$/ }).first();
    const before = await pet.boundingBox();
    await page.keyboard.press("n");
    assert.equal(await currentLine(page), 'puts "done"');
    assert.match((await page.locator("#events").textContent()) ?? "", /Tame/);
    assert.equal(await page.locator("#diagram text", { hasText: "Tame′" }).count(), 1);
    assert.deepEqual(await pet.boundingBox(), before);
  }));

test("the slider moves, and the address leads back to its step", () =>
  visit("pets.html", async (page) => {
    await page.locator("#slider").fill("4");
    const line = await currentLine(page);
    await page.waitForURL(/#step=4$/);
    await page.reload();
    assert.match((await page.locator("#position").textContent()) ?? "", /^Step 4 of/);
    assert.equal(await currentLine(page), line);
  }));

test("a move among 10,000 steps puts no more on the page than one among ten", async () => {
  save("long.js", "const box = { n: 0 };\nwhile (box.n < 6000) {\n  box.n += 1;\n}\nconsole.log(box.n);\n");
  objlens("step", "long.js", "-o", "long.html");
  await visit("long.html#step=10", async (page) => {
    const elements = await page.locator("*").count();
    await page.locator("#slider").fill("10000");
    assert.match((await page.locator("#position").textContent()) ?? "", /^Step 10000 of/);
    assert.equal(await page.locator("*").count(), elements);
    await page.keyboard.press("End");
    assert.equal(await page.locator("#output").textContent(), "6000\n");
    assert.equal(await page.locator("#diagram text", { hasText: /^6000$/ }).count(), 1);
  });
});
