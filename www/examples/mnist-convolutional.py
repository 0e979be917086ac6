# The first 6,000 handwritten digits, with a small convolutional network.
data = mnist(rows=6000)
cv = KFold(n_splits=4, shuffle=True, random_state=42)

model = nn.Sequential(
    nn.Conv2d(1, 8, kernel_size=3),
    nn.ReLU(),
    nn.MaxPool2d(2),
    nn.Conv2d(8, 16, kernel_size=3),
    nn.ReLU(),
    nn.MaxPool2d(2),
    nn.Flatten(),
    nn.Dropout(0.2),
    nn.Linear(400, 10),
)
optimizer = Adam(lr=0.005)
epochs = 4
batch_size = 32
