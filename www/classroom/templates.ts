// A working question of each kind, for a teacher to add and then reword.

export const TEMPLATES = {
  "Multiple choice": `Why does every fold need a new model?

- [x] The previous model has trained on this fold's validation rows
  Its score would be too high.
- [ ] To save memory
  A model's size does not change as it trains.`,

  "A number": `vary: k = 3, 5, 10
vary: repeats = 2 to 4
How many models does {{k}}-fold cross-validation train, with {{repeats}} repeats?

answer: k * repeats
explain: Each repeat trains one model for each fold.`,

  "Predict, then run": `The iris rows are sorted by species. What will three unshuffled folds score?

settings:
  data = read_csv("iris.csv")
  target = "species"
  cv = KFold(n_splits=3)
  model = nn.Sequential(nn.Linear(4, 3))

- [if accuracy > 0.8] Above 0.8
- [if accuracy > 0.1 and accuracy <= 0.8] About a third
- [if accuracy <= 0.1] Close to 0

explain: Each model is validated on a species that it never trained on.`,

  "Fix these settings": `Some tickets are in both the training and the validation rows. Fix the settings.

settings:
  data = read_csv("titanic.csv")
  target = "Survived"
  groups = "Ticket"
  cv = KFold(n_splits=5)

goal: no group_leak
  A ticket is still on both sides.
solution: cv = GroupKFold(n_splits=5)`,
};

export function fence(kind: keyof typeof TEMPLATES): string {
  return `\`\`\`quiz${kind === "Predict, then run" ? " predict" : ""}\n${TEMPLATES[kind]}\n\`\`\`\n`;
}
