// A FIX 4.4 counterparty on QuickFIX, which validates, numbers, stores and resends the messages. It listens on a
// free loopback port. The test is its application: messages are printed as lines, and sent by `send <message>`.
#include <arpa/inet.h>
#include <poll.h>
#include <quickfix/Application.h>
#include <quickfix/MessageStore.h>
#include <quickfix/Parser.h>
#include <quickfix/Session.h>
#include <quickfix/SessionFactory.h>
#include <quickfix/SessionSettings.h>
#include <unistd.h>

#include <iostream>

static void say(const std::string& kind, const std::string& text) { std::cout << kind << ' ' << text << std::endl; }

struct Relay : FIX::NullApplication {
  std::string password;

  void fromAdmin(const FIX::Message& message, const FIX::SessionID&) throw(FIX::RejectLogon) override {
    if (message.getHeader().getField(35) == "A" && (!message.isSetField(554) || message.getField(554) != password))
      throw FIX::RejectLogon("Wrong password");
  }
  void fromApp(const FIX::Message& message, const FIX::SessionID&) throw() override { say("app", message.toString()); }
};

struct Connection : FIX::Responder {
  int socket = -1;

  bool send(const std::string& text) override {
    say("out", text);
    return ::send(socket, text.data(), text.size(), MSG_NOSIGNAL) > 0;
  }
  void disconnect() override {
    close(socket);
    socket = -1;
  }
};

static int listenOnLoopback() {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t length = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener, generic, length) || listen(listener, 4) || getsockname(listener, generic, &length)) exit(1);
  say("port", std::to_string(ntohs(address.sin_port)));
  return listener;
}

// Arguments: the data dictionary, the client's CompID and its password.
int main(int, char** arguments) {
  Relay relay;
  relay.password = arguments[3];
  FIX::Dictionary settings;
  settings.setString(FIX::CONNECTION_TYPE, "acceptor");
  settings.setString(FIX::DATA_DICTIONARY, arguments[1]);
  settings.setString(FIX::START_TIME, "00:00:00");
  settings.setString(FIX::END_TIME, "00:00:00");
  // A week that ends three days from now, so that QuickFIX never resets the session during a test.
  const char* days[] = {"SU", "MO", "TU", "WE", "TH", "FR", "SA"};
  const int today = FIX::UtcTimeStamp().getWeekDay() - 1;
  settings.setString(FIX::START_DAY, days[(today + 4) % 7]);
  settings.setString(FIX::END_DAY, days[(today + 3) % 7]);

  FIX::MemoryStoreFactory stores;
  FIX::SessionFactory factory(relay, stores, nullptr);
  FIX::Session* session = factory.create(FIX::SessionID("FIX.4.4", "BANK", arguments[2]), settings);
  const FIX::DataDictionary dictionary{std::string(arguments[1])};
  const int listener = listenOnLoopback();
  Connection connection;
  FIX::Parser parser;
  std::string commands;
  char buffer[65536];

  for (;;) {
    pollfd sources[] = {{0, POLLIN, 0}, {connection.socket < 0 ? listener : connection.socket, POLLIN, 0}};
    poll(sources, 2, 200);

    if (sources[1].revents && connection.socket < 0) {
      connection.socket = accept(listener, nullptr, nullptr);
      parser = FIX::Parser();
      session->setResponder(&connection);
    } else if (sources[1].revents) {
      const ssize_t count = read(connection.socket, buffer, sizeof buffer);
      if (count <= 0) session->disconnect();
      else parser.addToStream(buffer, count);
      for (std::string text; connection.socket >= 0 && parser.readFixMessage(text);) {
        say("in", text);
        session->next(text, FIX::UtcTimeStamp());
      }
    }

    if (sources[0].revents) {
      const ssize_t count = read(0, buffer, sizeof buffer);
      if (count <= 0) return 0;
      commands.append(buffer, count);
    }
    for (size_t end; (end = commands.find('\n')) != std::string::npos; commands.erase(0, end + 1)) {
      const std::string command = commands.substr(0, end);
      if (command == "reset") session->reset();
      else {
        FIX::Message message(command.substr(command.find(' ') + 1), dictionary, false);
        session->send(message);
      }
      say("done", "");
    }
    if (session->isLoggedOn()) session->next();
  }
}
