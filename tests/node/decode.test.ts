import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sheetNames, toUtf8Table } from "../../www/files/decode";

const BOM = "\ufeff";
const TABLE = "café;price\r\nZürich;12,5 €\r\n";
const workbook = new Blob([readFileSync(new URL("fixtures/visits.xlsx", import.meta.url))]);

async function decoded(file: Blob | Uint8Array | string, name = "table.csv", sheet: string | null = null) {
  const table = await toUtf8Table(new Blob([file as BlobPart]), name, sheet);
  return Buffer.from(await table.arrayBuffer()).toString();
}

const windows1252 = (text: string) => Buffer.from(text.replaceAll("€", "\x80"), "latin1");
const utf16 = (text: string) => Buffer.from(text, "utf16le");

describe("text", () => {
  test.each(["", "a,b\n1,2\n", TABLE, BOM + TABLE, "名前,値\n猫,1\n"])(
    "UTF-8 is untouched: %j",
    async (text) => {
      expect(await decoded(text)).toBe(text);
    },
  );

  test.each([
    ["Windows-1252", windows1252(TABLE)],
    ["UTF-16LE", utf16(BOM + TABLE)],
    ["UTF-16BE", utf16(BOM + TABLE).swap16()],
    ["UTF-16LE without a mark", utf16(TABLE)],
    ["accents as separate characters", Buffer.from(TABLE.normalize("NFD"))],
  ])("%s becomes marked UTF-8", async (_, bytes) => {
    expect(await decoded(bytes)).toBe(BOM + TABLE);
  });

  test("one accent at the end of a long file decides its encoding", async () => {
    const text = `a,b\n${"1,2\n".repeat(100_000)}3,é\n`;
    expect((await decoded(text)).slice(-4)).toBe("3,é\n");
    expect((await decoded(windows1252(text))).slice(-4)).toBe("3,é\n");
  });

  test("a text file has no sheets", async () => {
    expect(await sheetNames(new Blob([TABLE]), "table.csv")).toEqual([]);
  });
});

describe("workbooks", () => {
  test("the first sheet keeps its row numbers, and its values lose their formats", async () => {
    expect(await decoded(workbook, "VISITS.XLSX")).toBe(
      [
        `${BOM}"Clinic visits",,,,`,
        ",,,,",
        '"when","fee","share","paid","remark"',
        '2024-04-03,1234.5,0.25,True,"said ""no"", twice\nthen left"',
        '2024-03-04 09:30:07,-0.000001,,False,"Zürich"',
      ].join("\n"),
    );
  });

  test("sheets are listed, and found regardless of case", async () => {
    expect(await sheetNames(workbook, "visits.xlsx")).toEqual(["Visits", "Sites"]);
    expect(await decoded(workbook, "visits.xlsx", "sites")).toBe(`${BOM}"site"\n"Oslo"`);
  });

  test("a missing sheet names those that there are", async () => {
    await expect(decoded(workbook, "visits.xlsx", "Staff")).rejects.toThrow(
      'visits.xlsx has no sheet named "Staff". Its sheets are "Visits", "Sites".',
    );
  });

  test.each([workbook.slice(0, 900), "", TABLE])("a broken workbook says what to do", async (file) => {
    await expect(decoded(file, "visits.xlsx")).rejects.toThrow(
      /visits.xlsx cannot be read.*save it as .xlsx/,
    );
  });
});
